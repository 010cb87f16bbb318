// Package migration tests the states and manifests of a release, of version 1.x and of the oVirt provider.
package migration
