// Package edits holds the provider to one rule: an edit either works in one apply, or the plan refuses it with a remedy
// that works at that point.
//
// The edits come from [Pairs], the table of the ways in which one resource holds another, and from [Walk]. A [Stage]
// makes them through a CLI, and judges each by what the engine then shows. Package live runs them, on a simulator or
// on a real engine.
package edits
