package storage

import (
	"context"
	"encoding/xml"

	"terraform-provider-zvirt/client"
)

// DiskProfile gives the disks of a storage domain the limits of a QoS.
type DiskProfile struct {
	XMLName     xml.Name    `xml:"disk_profile"`
	ID          string      `xml:"id,attr,omitempty"`
	Name        *string     `xml:"name"`
	Description *string     `xml:"description"`
	Domain      *client.Ref `xml:"storage_domain"`
	QoS         *client.Ref `xml:"qos"`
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

// OwnQoSPrefix and a profile's id make the name of a QoS that is that profile's alone.
const OwnQoSPrefix = "profile-"

// DiskProfiles is the part of the client for disk profiles and their QoS.
type DiskProfiles struct{ *client.Client }

// Get reads a disk profile.
func (c DiskProfiles) Get(ctx context.Context, id string) (*DiskProfile, error) {
	return client.Get[DiskProfile](ctx, c, client.Path("diskprofiles", id), nil)
}

// List lists the profiles of every storage domain, for an administrator.
func (c DiskProfiles) List(ctx context.Context) ([]DiskProfile, error) {
	return client.List[DiskProfile](ctx, c, "/diskprofiles", nil)
}

// Named finds a storage domain's profile.
func (c DiskProfiles) Named(ctx context.Context, domainID, name string) (*DiskProfile, error) {
	profiles, err := client.List[DiskProfile](ctx, c, client.Path("storagedomains", domainID, "diskprofiles"), nil)
	return client.First(profiles, err, func(p DiskProfile) bool { return client.Value(p.Name) == name })
}

// Create returns the id of a new profile.
func (c DiskProfiles) Create(ctx context.Context, profile DiskProfile) (string, error) {
	made, err := client.Create(ctx, c, "/diskprofiles", nil, &profile, func(ctx context.Context) (*DiskProfile, error) {
		return c.Named(ctx, profile.Domain.RefID(), client.Value(profile.Name))
	})
	return client.Value(made).ID, err
}

// Update changes a profile. An empty QoS reference lifts its limits.
func (c DiskProfiles) Update(ctx context.Context, id string, change DiskProfile) error {
	return client.Update(ctx, c, client.Path("diskprofiles", id), nil, &change)
}

// Delete deletes a profile, but not its QoS.
func (c DiskProfiles) Delete(ctx context.Context, id string) error {
	return client.Remove(ctx, c, client.Path("diskprofiles", id))
}

// QoS reads a QoS, for an administrator.
func (c DiskProfiles) QoS(ctx context.Context, dataCenterID, id string) (*StorageQoS, error) {
	return client.Get[StorageQoS](ctx, c, client.Path("datacenters", dataCenterID, "qoss", id), nil)
}

func (c DiskProfiles) qosNamed(ctx context.Context, dataCenterID, name string) (*StorageQoS, error) {
	all, err := client.List[StorageQoS](ctx, c, client.Path("datacenters", dataCenterID, "qoss"), nil)
	return client.First(all, err, func(q StorageQoS) bool { return q.Name == name && q.Type == storageQoSType })
}

// SetQoS makes or changes the QoS with the name that qos has, and returns its id.
func (c DiskProfiles) SetQoS(ctx context.Context, dataCenterID string, qos StorageQoS) (string, error) {
	qos.Type = storageQoSType
	find := func(ctx context.Context) (*StorageQoS, error) { return c.qosNamed(ctx, dataCenterID, qos.Name) }
	found, err := find(ctx)
	if there, err := client.Exists(err); err != nil {
		return "", err
	} else if there {
		err = client.Update(ctx, c, client.Path("datacenters", dataCenterID, "qoss", found.ID), nil, &qos)
		return found.ID, err
	}
	made, err := client.Create(ctx, c, client.Path("datacenters", dataCenterID, "qoss"), nil, &qos, find)
	return client.Value(made).ID, err
}

// DeleteQoS deletes the QoS with a name, if there is one. The profiles that had it lose their limits.
func (c DiskProfiles) DeleteQoS(ctx context.Context, dataCenterID, name string) error {
	found, err := c.qosNamed(ctx, dataCenterID, name)
	if there, err := client.Exists(err); !there {
		return err
	}
	return client.Remove(ctx, c, client.Path("datacenters", dataCenterID, "qoss", found.ID))
}
