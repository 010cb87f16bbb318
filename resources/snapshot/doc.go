// Package snapshot is zvirt_snapshot.
package snapshot
