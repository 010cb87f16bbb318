// Package sdnnetwork is zvirt_sdn_network: a network of the SDN service, together with the engine's copy that VMs use.
package sdnnetwork
