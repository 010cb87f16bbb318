// Package client speaks the engine's REST API. It knows nothing of Terraform's types.
//
// One struct serves both directions for each kind of object. In a request, a nil
// field is left out, which the engine takes as "keep". A method that writes
// returns once the engine shows the result, unless its comment says otherwise.
package client
