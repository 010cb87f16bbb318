package model

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/wire"
)

// Machine is what VMs and templates have in common.
type Machine struct {
	Object
	kind        string // its element's name
	Config      Settings
	Cluster     *Cluster
	NICs        []*NIC
	Attachments []*Attachment
	Created     string
}

func (m *Machine) Disks() []*Disk {
	disks := make([]*Disk, len(m.Attachments))
	for i, a := range m.Attachments {
		disks[i] = a.Disk
	}
	return disks
}

func (m *Machine) Uses(profiles []*VNICProfile) bool {
	return slices.ContainsFunc(m.NICs, func(n *NIC) bool { return slices.Contains(profiles, n.Profile) })
}

func (c *Caller) renderMachine(m *Machine, s *Settings, links ...string) *wire.Element {
	e := m.Element(m.kind, links...).Fill(s).Set("cpu/architecture", "x86_64").Set("creation_time", m.Created).Set("origin", "ovirt").
		Set("display/allow_override", "false").Set("display/copy_paste_enabled", "true").Set("display/disconnect_action", "LOCK_SCREEN").
		Set("display/file_transfer_enabled", "true").Set("display/smartcard_enabled", "false").
		Set("migration/auto_converge", "inherit").Set("migration/compressed", "inherit").Set("sso/methods/method/@id", "guest_agent")
	if c.AllContent {
		e.Remove("rng_device").Fill(&m.Config.Devices)
	} else {
		e.Remove("console", "virtio_scsi", "soundcard_enabled", "tpm_enabled", "rng_device")
	}
	if s.DisplayType == "" {
		e.Remove("display")
	}
	if s.USB {
		e.Set("usb/type", "native")
	}
	for _, id := range s.HostIDs {
		e.At("placement_policy/hosts").Add(RefTo("host", c.Hosts[id]))
	}
	if s.LeaseDomainID != "" {
		e.Set("lease/storage_domain/@id", s.LeaseDomainID)
	}
	if m.Cluster != nil {
		e.Add(m.Cluster.Ref("cluster"), cmp.Or(c.CPUProfiles[s.CPUProfileID], m.Cluster.CPUProfile).Ref("cpu_profile"))
	}
	if s.QuotaID != "" {
		e.Set("quota/@id", s.QuotaID)
	}
	return e.Add(s.Initialization.Render(), RefTo("instance_type", c.InstanceTypes[s.InstanceTypeID]))
}
