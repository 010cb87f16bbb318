// Package profile is zvirt_disk_profile, with the QoS that holds its I/O limits.
package profile

import (
	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	StorageDomains site.StorageDomains
	QoSs           site.QoSs
	Disks          storage.Disks
	DiskProfiles   storage.DiskProfiles
}

// Resource is zvirt_disk_profile.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_disk_profile", Noun: "disk profile", Schema: declared,
	Validate: validate, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Users: users, Rename: rename,
	Import: importProfile, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	Name, Description, StorageDomainID schema.String
	IOTune                             schema.Value[Limits]
}

// Limits are those of each disk that has the profile.
type Limits struct {
	IOPS, ReadIOPS, WriteIOPS                   schema.Int
	Throughput, ReadThroughput, WriteThroughput schema.Int
}

var limitsSchema = schema.Declare("", func(l *Limits) schema.Fields {
	return schema.Fields{
		schema.Attr(&l.IOPS, "max_iops", "Operations a second in all. It excludes separate limits on reads and writes.", format.IOPS),
		schema.Attr(&l.ReadIOPS, "max_read_iops", "Reads a second.", format.IOPS),
		schema.Attr(&l.WriteIOPS, "max_write_iops", "Writes a second.", format.IOPS),
		schema.Attr(&l.Throughput, "max_throughput",
			"Bytes a second in all, in whole MiB. It excludes separate limits on reading and writing.", format.Throughput),
		schema.Attr(&l.ReadThroughput, "max_read_throughput", "Bytes read a second, in whole MiB.", format.Throughput),
		schema.Attr(&l.WriteThroughput, "max_write_throughput", "Bytes written a second, in whole MiB.", format.Throughput),
	}
})

var limitsAttr = limitsSchema.Fields

var declared = lifecycle.Declare("A disk profile, "+
	"which limits the I/O of the disks that name it as their `disk_profile_id`.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The name, unique in the storage domain.", schema.Required, format.Name(50)),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, format.Description(4000)),
		schema.Attr(&m.StorageDomainID, "storage_domain_id", "The data domain whose disks can have the profile.",
			schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.IOTune, "iotune",
			"The limits of each disk; what is left out is unlimited. They are kept in a QoS of the profile's own, "+
				"so a QoS that it shared with others is never edited.", limitsSchema, schema.Unmanaged),
	}
})

var attr = declared.Fields

func link(direction mapping.Direction, m *model, profile *storage.DiskProfile) {
	mapping.Link(direction, &m.Name, &profile.Name)
	mapping.LinkOr(direction, &m.Description, &profile.Description, "")
	mapping.LinkRef(direction, &m.StorageDomainID, &profile.Domain)
}

func toEngine(m model) (profile storage.DiskProfile) {
	link(mapping.ToEngine, &m, &profile)
	return profile
}

// linkLimits sends every limit, since an update keeps those that it leaves out.
func linkLimits(direction mapping.Direction, l *Limits, qos *site.QoS) {
	scaled := func(attribute *schema.Int, field **int64, unit int64) {
		if direction == mapping.ToEngine {
			*field = new(attribute.Get() / unit)
		} else {
			*attribute = schema.NonZero(client.Value(*field) * unit)
		}
	}
	scaled(&l.IOPS, &qos.IOPS, 1)
	scaled(&l.ReadIOPS, &qos.ReadIOPS, 1)
	scaled(&l.WriteIOPS, &qos.WriteIOPS, 1)
	scaled(&l.Throughput, &qos.Throughput, format.MiB)
	scaled(&l.ReadThroughput, &qos.ReadThroughput, format.MiB)
	scaled(&l.WriteThroughput, &qos.WriteThroughput, format.MiB)
}
