// Package simulator runs a stand-in for a zVirt engine, for tests and demos.
//
// This package is the outside of it: TLS, the network's latency, the request
// log and injected faults. The engine's own behaviour is in package engine,
// and its software-defined network in package sdn.
package simulator
