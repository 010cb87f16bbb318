package storage

import (
	"context"
	"net/url"

	"terraform-provider-zvirt/client"
)

// LUNStorage is a LUN as a disk has it, or as a host sees it.
type LUNStorage struct {
	Type string `xml:"type,omitempty"`
	// Host must be sent, or the engine takes any LUN unchecked.
	Host *client.Ref `xml:"host"`
	Unit LogicalUnit `xml:"logical_units>logical_unit"`
}

// LogicalUnit is the LUN itself.
type LogicalUnit struct {
	ID string `xml:"id,attr"`
	Portal
	Size int64 `xml:"size,omitempty"`
	// DomainID is that of the storage domain which the LUN is a part of.
	DomainID string `xml:"storage_domain_id,omitempty"`
}

// Portal is the way to an iSCSI target.
type Portal struct {
	Address string `xml:"address,omitempty"`
	Port    int64  `xml:"port,omitempty"`
	Target  string `xml:"target,omitempty"`
}

// LUNs is the part of the client for direct LUNs. As disks, Disks makes and changes them.
type LUNs struct{ *client.Client }

// SeenBy reads a LUN as a host sees it.
func (c LUNs) SeenBy(ctx context.Context, hostID, lunID string) (*LUNStorage, error) {
	// The status would have the host try each LUN, which takes minutes on a large array.
	all, err := client.List[LUNStorage](ctx, c, client.Path("hosts", hostID, "storage"), url.Values{"report_status": {"false"}})
	return client.First(all, err, func(lun LUNStorage) bool { return lun.Unit.ID == lunID })
}

// Disks lists the disks that are direct LUNs.
func (c LUNs) Disks(ctx context.Context) ([]Disk, error) {
	return client.List[Disk](ctx, c, "/disks", url.Values{"search": {"disk_type=lun"}})
}
