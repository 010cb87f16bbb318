// Package resources says what a resource is, and holds what all of them share:
// the course of a plan, an apply, a refresh and an import, private state, and the
// wording of failures. Each kind of resource is a package below this one, and
// only fills in a [Resource].
package resources
