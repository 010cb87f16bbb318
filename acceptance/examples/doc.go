// Package examples tests that the manifests under examples/ are complete and work.
package examples
