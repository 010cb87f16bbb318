//go:build race

package harness

// Slowdown allows for the race detector, under which the provider and the simulator are several times slower.
const Slowdown = 4
