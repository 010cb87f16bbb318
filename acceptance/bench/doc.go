// Package bench measures the provider at fleet size. `make bench` runs it, and docs/speed.md explains the figures.
package bench
