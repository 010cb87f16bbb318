// Package rest is what all endpoints share: routing, sign-in, request bodies, replies,
// search, followed links, asynchronous steps, jobs and events. It imports no domain.
//
// One mutex guards the store. A request is a Call, which holds it throughout;
// so does each asynchronous step that the call leaves behind.
package rest
