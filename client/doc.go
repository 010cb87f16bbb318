// Package client speaks the engine's REST API. It knows nothing of Terraform's types.
//
// This package is the connection, and how any request is sent, confirmed and waited for. The objects are in a
// package for each domain, with a [Part] for each sort: storage.Disks, compute.VMs and so on.
//
// One struct serves both directions for each sort of object. In a request, a nil field is left out, which the engine
// takes as "keep". A method that writes returns once the engine shows the result, unless its comment says otherwise.
package client
