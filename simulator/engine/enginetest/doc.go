// Package enginetest drives a whole engine, with no network and no clock, for the tests of its domains.
package enginetest
