// Package acceptance tests the built provider through the real CLIs, against the simulator.
package acceptance
