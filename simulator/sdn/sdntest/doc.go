// Package sdntest starts a simulated SDN for a test that needs no engine.
package sdntest
