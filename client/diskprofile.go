package client

import (
	"context"
	"encoding/xml"
)

// DiskProfile gives the disks of a storage domain the limits of a QoS.
type DiskProfile struct {
	XMLName     xml.Name `xml:"disk_profile"`
	ID          string   `xml:"id,attr,omitempty"`
	Name        *string  `xml:"name"`
	Description *string  `xml:"description"`
	Domain      *Ref     `xml:"storage_domain"`
	QoS         *Ref     `xml:"qos"`
}

// StorageQoS is a set of I/O limits in a data center. Throughput is in MiB a second, and 0 is no limit.
type StorageQoS struct {
	XMLName         xml.Name `xml:"qos"`
	ID              string   `xml:"id,attr,omitempty"`
	Name            string   `xml:"name"`
	Type            string   `xml:"type"`
	IOPS            *int64   `xml:"max_iops"`
	ReadIOPS        *int64   `xml:"max_read_iops"`
	WriteIOPS       *int64   `xml:"max_write_iops"`
	Throughput      *int64   `xml:"max_throughput"`
	ReadThroughput  *int64   `xml:"max_read_throughput"`
	WriteThroughput *int64   `xml:"max_write_throughput"`
}

const storageQoSType = "storage"

// DiskProfile reads a disk profile.
func (c *Client) DiskProfile(ctx context.Context, id string) (*DiskProfile, error) {
	return get[DiskProfile](ctx, c, path("diskprofiles", id), nil)
}

// DiskProfiles lists the profiles of every storage domain, for an administrator.
func (c *Client) DiskProfiles(ctx context.Context) ([]DiskProfile, error) {
	return list[DiskProfile](ctx, c, "/diskprofiles", nil)
}

// DiskProfileNamed finds a storage domain's profile.
func (c *Client) DiskProfileNamed(ctx context.Context, domainID, name string) (*DiskProfile, error) {
	profiles, err := list[DiskProfile](ctx, c, path("storagedomains", domainID, "diskprofiles"), nil)
	return first(profiles, err, func(p DiskProfile) bool { return Value(p.Name) == name })
}

// CreateDiskProfile returns the id of a new profile.
func (c *Client) CreateDiskProfile(ctx context.Context, profile DiskProfile) (string, error) {
	made, err := create(ctx, c, "/diskprofiles", nil, &profile, func(ctx context.Context) (*DiskProfile, error) {
		return c.DiskProfileNamed(ctx, profile.Domain.RefID(), Value(profile.Name))
	})
	return Value(made).ID, err
}

// UpdateDiskProfile changes a profile. An empty QoS reference lifts its limits.
func (c *Client) UpdateDiskProfile(ctx context.Context, id string, change DiskProfile) error {
	return update(ctx, c, path("diskprofiles", id), nil, &change)
}

// DeleteDiskProfile deletes a profile, but not its QoS.
func (c *Client) DeleteDiskProfile(ctx context.Context, id string) error {
	return c.remove(ctx, path("diskprofiles", id), nil)
}

// StorageQoS reads a QoS, for an administrator.
func (c *Client) StorageQoS(ctx context.Context, dataCenterID, id string) (*StorageQoS, error) {
	return get[StorageQoS](ctx, c, path("datacenters", dataCenterID, "qoss", id), nil)
}

func (c *Client) storageQoSNamed(ctx context.Context, dataCenterID, name string) (*StorageQoS, error) {
	all, err := list[StorageQoS](ctx, c, path("datacenters", dataCenterID, "qoss"), nil)
	return first(all, err, func(q StorageQoS) bool { return q.Name == name && q.Type == storageQoSType })
}

// SetStorageQoS makes or changes the QoS with the name that qos has, and returns its id.
func (c *Client) SetStorageQoS(ctx context.Context, dataCenterID string, qos StorageQoS) (string, error) {
	qos.Type = storageQoSType
	find := func(ctx context.Context) (*StorageQoS, error) { return c.storageQoSNamed(ctx, dataCenterID, qos.Name) }
	found, err := find(ctx)
	if there, err := exists(err); err != nil {
		return "", err
	} else if there {
		err = update(ctx, c, path("datacenters", dataCenterID, "qoss", found.ID), nil, &qos)
		return found.ID, err
	}
	made, err := create(ctx, c, path("datacenters", dataCenterID, "qoss"), nil, &qos, find)
	return Value(made).ID, err
}

// DeleteStorageQoS deletes the QoS with a name, if there is one. The profiles that had it lose their limits.
func (c *Client) DeleteStorageQoS(ctx context.Context, dataCenterID, name string) error {
	found, err := c.storageQoSNamed(ctx, dataCenterID, name)
	if there, err := exists(err); !there {
		return err
	}
	return c.remove(ctx, path("datacenters", dataCenterID, "qoss", found.ID), nil)
}
