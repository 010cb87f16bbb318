// Package wire is the simulator's XML: a tree of elements, and a mapping
// between that tree and tagged structs.
//
// A tree rather than encoding/xml structs, because the engine tells an absent
// element from an empty one, merges a request over what it has stored, and
// grafts followed links into a response.
package wire
