// Package lifecycle is the course of a plan, an apply, a refresh, an import and an upgrade, with private state and
// the wording of failures. It knows no kind of resource, and no object of the engine. A kind fills in a [Resource].
package lifecycle
