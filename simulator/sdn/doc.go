// Package sdn simulates ovirt-provider-ovn, the engine's Neutron-like network
// service, together with its identity endpoint.
//
// Like the real service it keeps nothing of its own: each request reads and
// writes an OVN northbound database, which is an embedded one unless
// Options.Northbound names another. It has the real service's faults on purpose:
// refused writes are partly applied, a port update drops a fixed address, and
// some deletions break listing for everyone.
package sdn
