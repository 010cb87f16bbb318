// Package truth reads from a simulator what each attribute of a resource really is, so that a state can be checked
// against it. It uses none of the provider's code: a mistake that an apply and a refresh share shows here.
//
// Each resource type has a reader. An attribute that its reader neither reads nor trusts counts as empty, so a state
// that gives it a value fails the check.
package truth
