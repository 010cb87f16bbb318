// Package simulator runs a stand-in for a zVirt engine, for tests and demos.
//
// This package is the outside of it: TLS, the network's latency, the request
// log and injected faults. Package engine assembles the engine's own behaviour
// from the domains compute, storage, network, access and site, over the packages
// in core. Its software-defined network is package sdn.
package simulator
