// Package engine assembles the simulated engine from its domains, seeds it, and lets tests inspect and steer it.
//
// The engine follows oVirt 4.5, awkward parts included: work goes on after the reply,
// locks outlive it, values are silently rewritten, and some calls answer 200 and do nothing.
package engine
