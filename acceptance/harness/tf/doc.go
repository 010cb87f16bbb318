// Package tf writes pieces of manifests, which refer to the locals of a harness.Workspace.
package tf
