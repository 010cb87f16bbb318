package site

import (
	"context"
	"encoding/xml"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
)

// The types of QoS.
const (
	CPUQoS         = "cpu"
	StorageQoS     = "storage"
	NetworkQoS     = "network"
	HostNetworkQoS = "hostnetwork"
)

// NoRate takes a limit of a NetworkQoS away. For a StorageQoS 0 does that, and the other types keep theirs for good.
const NoRate = -1

// QoS is a set of limits in a data center. The engine ignores the limits of other types than its own.
type QoS struct {
	XMLName     xml.Name    `xml:"qos"`
	ID          string      `xml:"id,attr,omitempty"`
	Name        *string     `xml:"name"`
	Description *string     `xml:"description"`
	Type        *string     `xml:"type"`
	DataCenter  *client.Ref `xml:"data_center"`

	CPULimit *int64 `xml:"cpu_limit"`

	IOPS      *int64 `xml:"max_iops"`
	ReadIOPS  *int64 `xml:"max_read_iops"`
	WriteIOPS *int64 `xml:"max_write_iops"`
	// Throughput is in MiB a second.
	Throughput      *int64 `xml:"max_throughput"`
	ReadThroughput  *int64 `xml:"max_read_throughput"`
	WriteThroughput *int64 `xml:"max_write_throughput"`

	InboundAverage  *int64 `xml:"inbound_average"`
	InboundPeak     *int64 `xml:"inbound_peak"`
	InboundBurst    *int64 `xml:"inbound_burst"`
	OutboundAverage *int64 `xml:"outbound_average"`
	OutboundPeak    *int64 `xml:"outbound_peak"`
	OutboundBurst   *int64 `xml:"outbound_burst"`

	LinkShare  *int64 `xml:"outbound_average_linkshare"`
	UpperLimit *int64 `xml:"outbound_average_upperlimit"`
	RealTime   *int64 `xml:"outbound_average_realtime"`
}

// Limited is a profile or a network, as far as its QoS goes.
type Limited struct {
	ID   string     `xml:"id,attr"`
	Name string     `xml:"name"`
	QoS  client.Ref `xml:"qos"`
}

// QoSs is the part of the client for QoS. Only administrators can read them.
type QoSs struct{ *client.Client }

// Get reads a QoS.
func (c QoSs) Get(ctx context.Context, dataCenterID, id string) (*QoS, error) {
	return client.Get[QoS](ctx, c, client.Path("datacenters", dataCenterID, "qoss", id), nil)
}

// OfDataCenter lists those of one data center.
func (c QoSs) OfDataCenter(ctx context.Context, dataCenterID string) ([]QoS, error) {
	return client.List[QoS](ctx, c, client.Path("datacenters", dataCenterID, "qoss"), nil)
}

// List lists those of all data centers.
func (c QoSs) List(ctx context.Context) (all []QoS, err error) {
	dataCenters, err := DataCenters(c).List(ctx)
	for _, dataCenter := range dataCenters {
		some, err := c.OfDataCenter(ctx, dataCenter.ID)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, err
}

// Named reads a QoS by its exact name, which is unique only within a type.
func (c QoSs) Named(ctx context.Context, dataCenterID, qosType, name string) (*QoS, error) {
	all, err := c.OfDataCenter(ctx, dataCenterID)
	return client.First(all, err, func(q QoS) bool { return client.Value(q.Name) == name && client.Value(q.Type) == qosType })
}

// Users lists the profiles or the networks that have a QoS.
func (c QoSs) Users(ctx context.Context, qosType, id string) (users []Limited, err error) {
	switch qosType {
	case StorageQoS:
		users, err = client.List[Limited](ctx, c, "/diskprofiles", nil)
	case NetworkQoS:
		users, err = client.List[Limited](ctx, c, "/vnicprofiles", nil)
	case HostNetworkQoS:
		users, err = client.List[Limited](ctx, c, "/networks", nil)
	case CPUQoS:
		users, err = client.List[Limited](ctx, c, "/cpuprofiles", nil)
	}
	return slices.DeleteFunc(users, func(user Limited) bool { return user.QoS.ID != id }), err
}

// Create returns the id of a new QoS.
func (c QoSs) Create(ctx context.Context, dataCenterID string, qos QoS) (string, error) {
	find := func(ctx context.Context) (*QoS, error) {
		return c.Named(ctx, dataCenterID, client.Value(qos.Type), client.Value(qos.Name))
	}
	made, err := client.Create(ctx, c, client.Path("datacenters", dataCenterID, "qoss"), nil, &qos, find)
	return client.Value(made).ID, err
}

// Update changes a QoS, and keeps the limits that change leaves out.
func (c QoSs) Update(ctx context.Context, dataCenterID, id string, change QoS) error {
	path, shown := client.Path("datacenters", dataCenterID, "qoss", id), change
	for _, rate := range []**int64{
		&shown.InboundAverage, &shown.InboundPeak, &shown.InboundBurst, &shown.OutboundAverage, &shown.OutboundPeak, &shown.OutboundBurst,
	} {
		if client.Value(*rate) == NoRate { // it reads back as absent
			*rate = new(int64)
		}
	}
	return client.Put(ctx, c, path, nil, &change, client.Showing(c, path, nil, &shown))
}

// Set makes or changes the QoS with the name and the type that qos has, and returns its id.
func (c QoSs) Set(ctx context.Context, dataCenterID string, qos QoS) (string, error) {
	found, err := c.Named(ctx, dataCenterID, client.Value(qos.Type), client.Value(qos.Name))
	if errors.Is(err, client.ErrNotFound) {
		return c.Create(ctx, dataCenterID, qos)
	} else if err != nil {
		return "", err
	}
	return found.ID, c.Update(ctx, dataCenterID, found.ID, qos)
}

// DeleteNamed deletes the QoS with a type and a name, if there is one.
func (c QoSs) DeleteNamed(ctx context.Context, dataCenterID, qosType, name string) error {
	found, err := c.Named(ctx, dataCenterID, qosType, name)
	if err != nil {
		return client.UnlessGone(err)
	}
	return c.Delete(ctx, dataCenterID, found.ID, nil)
}

// Delete deletes a QoS, in use or not. Its users lose their limits.
func (c QoSs) Delete(ctx context.Context, dataCenterID, id string, holds client.Precondition) error {
	return client.Remove(ctx, client.Provided(c, holds), client.Path("datacenters", dataCenterID, "qoss", id))
}
