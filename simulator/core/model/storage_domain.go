package model

import (
	"fmt"

	"terraform-provider-zvirt/simulator/wire"
)

const (
	DomainBytes      = int64(1) << 50
	MaxBlockDiskSize = 8192 * GiB
)

type StorageDomain struct {
	Object
	DataCenter *DataCenter
	Block      bool
	Profiles   []*DiskProfile
	// Maintenance only shows in its status.
	Maintenance bool
}

// Status is the domain's status in its data center.
func (d *StorageDomain) Status() string {
	if d.Maintenance {
		return "maintenance"
	}
	return "active"
}

func (d *StorageDomain) IsIn(dc *DataCenter) bool { return d != nil && d.DataCenter == dc }

func (d *StorageDomain) Parents() []Entity { return []Entity{d.DataCenter} }

// Render has no status, which only the data center's view of a domain shows.
func (d *StorageDomain) Render(c *Caller) *wire.Element {
	used, committed := c.DomainUsage(d)
	e := d.Element("storage_domain", "diskprofiles", "disks", "permissions").
		Set("available", fmt.Sprint(DomainBytes-used)).Set("backup", "false").Set("block_size", "512").
		Set("committed", fmt.Sprint(committed)).Set("critical_space_action_blocker", "5").Set("discard_after_delete", "false").
		Set("external_status", "ok").Set("master", fmt.Sprint(d.ID == IDs.Data || d.ID == IDs.RemoteDomain))
	if d.Block {
		e.Set("storage/type", "iscsi")
	} else {
		e.Set("storage/address", "nfs.example.com").Set("storage/path", "/exports/"+d.Name).Set("storage/type", "nfs")
	}
	if !c.Filtered {
		e.Add(wire.New("data_centers", d.DataCenter.Ref("data_center")))
	}
	return e.Set("storage_format", "v5").Set("type", "data").Set("used", fmt.Sprint(used)).
		Set("wipe_after_delete", "false")
}

func (st *Store) DisksOn(on *StorageDomain) []*Disk {
	return st.Disks.Where(func(d *Disk) bool { return d.IsOn(on) })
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
