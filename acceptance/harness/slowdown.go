//go:build !race

package harness

// Slowdown stretches the times within which a test needs the provider or the simulator to get somewhere.
const Slowdown = 1
