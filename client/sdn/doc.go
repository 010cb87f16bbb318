// Package sdn is the client of the engine's Neutron-like network API.
//
// That API applies half of a refused write, resets what an update leaves out,
// and lets one deletion break listing for everyone. The calls here are shaped
// so that none of it reaches the caller: each takes the whole wanted object,
// checks it before any write, and sends only what differs, in the order that works.
//
// A read or update of an object that is gone fails with client.ErrNotFound; deleting it
// succeeds. A create that fails leaves nothing behind, or else returns the
// object's id along with the error.
//
// The API drops NAT rules and gateway chassis without a word; package ovn has them. Where that has access, the calls
// here also use it for what the API hides.
package sdn
