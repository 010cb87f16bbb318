// Package ovn writes to the OVN northbound database the three things that the
// SDN's REST API drops: NAT rules, gateway chassis and MAC learning.
//
// Each change is one transaction. It is computed from a fresh read and guarded
// by what that read saw, so a parallel writer makes it start over instead of
// being overwritten. Every change may be repeated, which makes a lost reply harmless.
package ovn
