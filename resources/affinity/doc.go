// Package affinity is zvirt_affinity_group. VMs join and leave groups in package vm.
package affinity
