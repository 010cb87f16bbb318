// Package ovn writes to the OVN northbound database what the SDN's REST API drops: NAT rules, load balancers, gateway
// chassis and MAC learning. It also finds there what keeps traffic from flowing while that API shows nothing wrong.
//
// Each change is one transaction. It is computed from a fresh read and guarded
// by what that read saw, so a parallel writer makes it start over instead of
// being overwritten. Every change may be repeated, which makes a lost reply harmless.
package ovn
