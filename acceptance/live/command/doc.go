// Package command tests `make test-live` itself, against a simulator.
package command
