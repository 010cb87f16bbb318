// Package realovn runs real OVN for a test: ovsdb-server for the northbound and
// southbound databases and ovn-northd, as Debian's ovn-central installs them, on
// private sockets in a temporary directory. No host takes part, so packets are
// followed with ovn-trace rather than sent.
//
// A test that calls Start runs only with ZVIRT_TEST_OVN=1.
package realovn
