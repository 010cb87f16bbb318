// Package engine is the state and the REST API of the simulated engine.
//
// It follows oVirt 4.5, awkward parts included: work goes on after the reply,
// locks outlive it, values are silently rewritten, and some calls answer 200
// and do nothing. The routes files list the API; each kind of object has its files.
//
// One mutex guards all state. A request is a call, which holds it throughout;
// so does each asynchronous step that the call leaves behind.
package engine
