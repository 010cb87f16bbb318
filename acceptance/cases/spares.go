package cases

import (
	"strings"

	"terraform-provider-zvirt/simulator/engine"
)

// Spares returns the locals for the hosts and the storage that a run may build a site of, given a reader of the
// ZVIRT_LIVE_* variables. What a variable lacks is "".
func Spares(setting func(variable string) string) Locals {
	parts := func(variable, separator string, count int) []string {
		return append(strings.SplitN(strings.ReplaceAll(setting(variable), " ", ""), separator, count), make([]string, count)...)
	}
	hosts, nfs, iscsi := parts("ZVIRT_LIVE_SPARE_HOSTS", ",", 2), parts("ZVIRT_LIVE_SPARE_NFS", ":", 2),
		parts("ZVIRT_LIVE_SPARE_ISCSI", ",", 4)
	return Locals{
		"spare_host1": hosts[0], "spare_host2": hosts[1], "spare_nfs": nfs[0], "spare_path": strings.TrimRight(nfs[1], "/"),
		"spare_portal": iscsi[0], "spare_target": iscsi[1], "spare_lun1": iscsi[2], "spare_lun2": iscsi[3],
	}
}

// SimulatedSpares are those variables for a simulator.
var SimulatedSpares = map[string]string{
	"ZVIRT_LIVE_SPARE_HOSTS": "spare-1.example.com,spare-2.example.com",
	"ZVIRT_LIVE_SPARE_NFS":   "nfs.example.com:/exports/spare",
	"ZVIRT_LIVE_SPARE_ISCSI": strings.Join([]string{"192.0.2.200", engine.IDs.SpareTarget, engine.IDs.SpareLUNs[0],
		engine.IDs.SpareLUNs[1]}, ","),
}
