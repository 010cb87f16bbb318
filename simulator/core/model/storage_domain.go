package model

import (
	"fmt"
	"slices"

	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/wire"
)

const (
	DomainBytes      = int64(1) << 50
	MaxBlockDiskSize = 8192 * GiB
)

// The statuses of a storage domain, beside InMaintenance and Locked.
const (
	Active     = "active"
	Unattached = "unattached"
)

type StorageDomain struct {
	Object
	DataCenter *DataCenter // nil while it is unattached
	Status     string
	Master     bool
	Profiles   []*DiskProfile
	*Volume
	Mount

	WarnPercent     int64 `api:"warning_low_space_indicator"`
	CriticalGiB     int64 `api:"critical_space_action_blocker"`
	WipeAfterDelete bool  `api:"wipe_after_delete"`
}

// Mount is how hosts mount a domain.
type Mount struct {
	NFSVersion   string `api:"storage/nfs_version,omitempty" enum:"auto v3 v4 v4_0 v4_1 v4_2"`
	MountOptions string `api:"storage/mount_options,omitempty"`
}

// Volume is a domain as it lies on its storage, until it is formatted. The engine need not know of it.
type Volume struct {
	DomainID, GroupID   string
	Type, Address, Root string
	LUNs                []LUN
	// Unregistered are the VMs and disks that the engine forgot when the domain was detached.
	UnregisteredVMs, UnregisteredDisks []Object
}

// LUN is a logical unit of the arrays. One on Fibre Channel has no target.
type LUN struct{ ID, Target string }

// Render adds where the LUN is reached.
func (l LUN) Render() *wire.Element {
	e := wire.New("logical_unit").Set("@id", l.ID).Set("size", fmt.Sprint(LUNSize))
	if l.Target != "" {
		e.Set("address", "192.0.2.200").Set("port", "3260").Set("target", l.Target)
	}
	return e
}

// AddDomain gives the engine the domain that lies on a volume, unattached.
func (st *Store) AddDomain(name string, on *Volume, profileID string) *StorageDomain {
	d := &StorageDomain{Object: NewObject("storagedomains", on.DomainID, name), Status: Unattached, Volume: on, WarnPercent: 10,
		CriticalGiB: 5}
	if on.DomainID = d.ID; !slices.Contains(st.Volumes, on) {
		st.Volumes = append(st.Volumes, on)
	}
	profile := st.DiskProfiles.Add(&DiskProfile{Object: NewObject("diskprofiles", profileID, name), Domain: d})
	d.Profiles = []*DiskProfile{profile}
	st.Publish(IDs.DiskProfileUser, profile)
	return st.StorageDomains.Add(d)
}

// VolumeWith returns the volume that a LUN is a part of, or nil.
func (st *Store) VolumeWith(lun LUN) *Volume {
	return pick.First(st.Volumes, func(v *Volume) bool { return slices.Contains(v.LUNs, lun) })
}

func (st *Store) DomainsOf(dc *DataCenter) []*StorageDomain {
	return st.StorageDomains.Where(func(d *StorageDomain) bool { return d.DataCenter == dc })
}

func (d *StorageDomain) IsBlock() bool { return d.LUNs != nil }

func (d *StorageDomain) IsIn(dc *DataCenter) bool { return d != nil && d.DataCenter == dc }

func (d *StorageDomain) Parents() []Entity {
	if d.DataCenter == nil {
		return nil
	}
	return []Entity{d.DataCenter}
}

// Render has a status only while the domain is unattached. Otherwise the data center's view shows it.
func (d *StorageDomain) Render(c *Caller) *wire.Element {
	used, committed := c.DomainUsage(d)
	e := d.Element("storage_domain", "diskprofiles", "disks", "permissions").Fill(d).
		Set("available", fmt.Sprint(DomainBytes-used)).Set("backup", "false").Set("block_size", "512").
		Set("committed", fmt.Sprint(committed)).Set("discard_after_delete", "false").
		Set("external_status", "ok").Set("master", fmt.Sprint(d.Master)).Set("storage/type", d.Type)
	for _, lun := range d.LUNs {
		group := e.At("storage/volume_group").Set("@id", d.GroupID)
		group.At("logical_units").Add(lun.Render().Set("storage_domain_id", d.ID))
	}
	if d.Address != "" {
		e.Set("storage/address", d.Address)
	}
	if d.Root != "" {
		e.Set("storage/path", d.Root)
	}
	if d.DataCenter == nil {
		e.Set("status", d.Status)
	} else if !c.Filtered {
		e.Add(wire.New("data_centers", d.DataCenter.Ref("data_center")))
	}
	return e.Set("storage_format", "v5").Set("type", "data").Set("used", fmt.Sprint(used))
}

func (st *Store) DisksOn(on *StorageDomain) []*Disk {
	return st.Disks.Where(func(d *Disk) bool { return d.IsOn(on) })
}

// VMsOn returns the VMs that have a disk on a domain.
func (st *Store) VMsOn(on *StorageDomain) []*VM {
	return st.VMs.Where(func(v *VM) bool { return slices.ContainsFunc(v.Disks(), func(d *Disk) bool { return d.IsOn(on) }) })
}

// DomainUsage adds up the disks on a storage domain.
func (st *Store) DomainUsage(of *StorageDomain) (used, committed int64) {
	for _, d := range st.Disks {
		if d.Domain == of {
			used += d.ActualSize()
			committed += d.Size
		}
	}
	return used, committed
}
