package model

import (
	"slices"

	"terraform-provider-zvirt/simulator/core/pick"
)

// NearTarget is the iSCSI target that every host has logged in to.
const NearTarget = "iqn.2026-01.com.example:luns"

// LUNsSeenBy returns the LUNs on Fibre Channel, and those of the targets that a host has logged in to.
func LUNsSeenBy(h *Host) []LUN {
	all := []LUN{{IDs.DomainLUN, NearTarget}, {IDs.FreeLUN, NearTarget}, {IDs.FarLUN, IDs.FarTarget}, {IDs.FibreLUN, ""}}
	for _, id := range IDs.SpareLUNs {
		all = append(all, LUN{id, IDs.SpareTarget})
	}
	return pick.All(all, func(l LUN) bool {
		return l.Target == "" || l.Target == NearTarget || slices.Contains(h.Targets, l.Target)
	})
}

// Type is the engine's word for how the LUN is reached.
func (l LUN) Type() string {
	if l.Target == "" {
		return "fcp"
	}
	return "iscsi"
}
