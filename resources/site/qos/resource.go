// Package qos is zvirt_qos.
package qos

import (
	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	QoSs site.QoSs
}

// Resource is zvirt_qos.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_qos", Noun: "QoS", Schema: declared,
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Users: users, Rename: rename,
	Import: importQoS, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	DataCenterID, Name, Description, Type schema.String

	CPULimit                                     schema.Int
	IOPS, ReadIOPS, WriteIOPS                    schema.Int
	Throughput, ReadThroughput, WriteThroughput  schema.Int
	InboundAverage, InboundPeak, InboundBurst    schema.Int
	OutboundAverage, OutboundPeak, OutboundBurst schema.Int
	LinkShare, UpperLimit, RealTime              schema.Int
}

var types = []string{site.CPUQoS, site.StorageQoS, site.NetworkQoS, site.HostNetworkQoS}

// The engine's bounds, as it is installed.
const (
	maxAverage = 17179
	maxPeak    = 34359
	maxBurst   = 10240
)

var declared = lifecycle.Declare("Limits that profiles and networks share. It cannot be destroyed while one of them has it, "+
	"since the engine would lift their limits without a word.", func(m *model) schema.Fields {
	limit := func(field *schema.Int, name, qosType, doc string, bounds schema.Option) *schema.Attribute {
		return schema.Attr(field, name, "For `"+qosType+"`: "+doc, schema.Unmanaged, bounds)
	}
	rate := func(field *schema.Int, name, doc string, most int64) *schema.Attribute {
		return limit(field, name, site.NetworkQoS, doc, schema.All(schema.Between(0, most), schema.ClearsTo[int64](site.NoRate)))
	}
	const needed = " That type needs it, so removing the line fails the plan."
	const forGood = " The engine cannot clear it, so removing the line **replaces the resource**."
	return schema.Fields{
		schema.Attr(&m.DataCenterID, "datacenter_id", "The data center.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Name, "name", "The name, unique among those of its type in the data center.", schema.Required, format.Name(50)),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, format.Description(4000)),
		schema.Attr(&m.Type, "type", "What takes it: a CPU profile (`cpu`), a disk profile (`storage`), a vNIC profile (`network`), "+
			"or a network on its hosts (`hostnetwork`).", schema.Required, schema.Replace, schema.OneOf(types...)),

		limit(&m.CPULimit, "cpu_limit", site.CPUQoS, "the percentage of a host's CPU time that a VM may use."+needed,
			schema.Between(1, 100)),

		limit(&m.IOPS, "max_iops", site.StorageQoS, "operations a second in all. It excludes separate limits on reads and writes.",
			format.IOPS),
		limit(&m.ReadIOPS, "max_read_iops", site.StorageQoS, "reads a second.", format.IOPS),
		limit(&m.WriteIOPS, "max_write_iops", site.StorageQoS, "writes a second.", format.IOPS),
		limit(&m.Throughput, "max_throughput", site.StorageQoS,
			"bytes a second in all, in whole MiB. It excludes separate limits on reading and writing.", format.Throughput),
		limit(&m.ReadThroughput, "max_read_throughput", site.StorageQoS, "bytes read a second, in whole MiB.", format.Throughput),
		limit(&m.WriteThroughput, "max_write_throughput", site.StorageQoS, "bytes written a second, in whole MiB.", format.Throughput),

		rate(&m.InboundAverage, "inbound_average", "megabits a second into a NIC. It needs the inbound peak and burst.", maxAverage),
		rate(&m.InboundPeak, "inbound_peak", "megabits a second into a NIC during a burst.", maxPeak),
		rate(&m.InboundBurst, "inbound_burst", "the megabytes that may come in at the peak rate.", maxBurst),
		rate(&m.OutboundAverage, "outbound_average", "megabits a second out of a NIC. It needs the outbound peak and burst.", maxAverage),
		rate(&m.OutboundPeak, "outbound_peak", "megabits a second out of a NIC during a burst.", maxPeak),
		rate(&m.OutboundBurst, "outbound_burst", "the megabytes that may go out at the peak rate.", maxBurst),

		limit(&m.LinkShare, "outbound_average_linkshare", site.HostNetworkQoS,
			"the network's weight among those on the same link."+needed, schema.Between(1, 100)),
		limit(&m.UpperLimit, "outbound_average_upperlimit", site.HostNetworkQoS,
			"the most megabits a second that the network may send."+forGood, schema.Between(1, maxAverage)),
		limit(&m.RealTime, "outbound_average_realtime", site.HostNetworkQoS,
			"the megabits a second that are kept for the network."+forGood, schema.Between(1, maxAverage)),
	}
})

var attr = declared.Fields

func link(direction mapping.Direction, m *model, q *site.QoS) {
	mapping.Link(direction, &m.Name, &q.Name)
	mapping.LinkOr(direction, &m.Description, &q.Description, "")
	mapping.Link(direction, &m.Type, &q.Type)
	mapping.Link(direction, &m.CPULimit, &q.CPULimit)
	linkIO(direction, &m.IOPS, &q.IOPS, 1)
	linkIO(direction, &m.ReadIOPS, &q.ReadIOPS, 1)
	linkIO(direction, &m.WriteIOPS, &q.WriteIOPS, 1)
	linkIO(direction, &m.Throughput, &q.Throughput, format.MiB)
	linkIO(direction, &m.ReadThroughput, &q.ReadThroughput, format.MiB)
	linkIO(direction, &m.WriteThroughput, &q.WriteThroughput, format.MiB)
	mapping.Link(direction, &m.InboundAverage, &q.InboundAverage)
	mapping.Link(direction, &m.InboundPeak, &q.InboundPeak)
	mapping.Link(direction, &m.InboundBurst, &q.InboundBurst)
	mapping.Link(direction, &m.OutboundAverage, &q.OutboundAverage)
	mapping.Link(direction, &m.OutboundPeak, &q.OutboundPeak)
	mapping.Link(direction, &m.OutboundBurst, &q.OutboundBurst)
	mapping.Link(direction, &m.LinkShare, &q.LinkShare)
	mapping.Link(direction, &m.UpperLimit, &q.UpperLimit)
	mapping.Link(direction, &m.RealTime, &q.RealTime)
}

// linkIO maps a storage limit, for which 0 means none.
func linkIO(direction mapping.Direction, attribute *schema.Int, field **int64, unit int64) {
	if direction == mapping.FromEngine {
		*attribute = schema.NonZero(client.Value(*field) * unit)
	} else if attribute.IsKnown() {
		*field = new(attribute.Get() / unit)
	}
}

func toEngine(m model) (q site.QoS) {
	link(mapping.ToEngine, &m, &q)
	return q
}
