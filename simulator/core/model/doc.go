// Package model holds the objects of the simulated engine: their fields, how they refer to
// each other, who may see them and how the API shows them. A Store has them all.
//
// What a request may do to an object is decided in the package of its domain.
package model
