// Package network is zvirt_network, a logical network on the hosts' own interfaces.
package network
