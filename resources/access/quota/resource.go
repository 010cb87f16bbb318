// Package quota is zvirt_quota.
package quota

import (
	"math"

	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	DataCenters site.DataCenters
	Quotas      access.Quotas
	VMs         compute.VMs
	Disks       storage.Disks
}

// Resource is zvirt_quota.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_quota", Noun: "quota", Schema: declared, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Users: users, Rename: rename,
	Import: importQuota, Conflict: conflict,
}

const gib = 1024 * format.MiB

type model struct {
	lifecycle.Meta
	Name, Description, DataCenterID schema.String
	VCPUs, Memory, Storage          schema.Int
	ClusterThreshold, ClusterGrace  schema.Int
	StorageThreshold, StorageGrace  schema.Int
}

var declared = lifecycle.Declare("Bounds what the VMs and disks that name it in `quota_id` may use of a data center. "+
	"It binds where the data center's quota mode is `enabled`. "+
	"Its limits cover all clusters and storage domains together: only the portal can give a quota limits for single ones, "+
	"and those are left alone.", func(m *model) schema.Fields {
	limit := schema.All(schema.Unmanaged, schema.ClearsTo(int64(access.Unlimited)))
	percentage := schema.All(schema.Inherited, schema.Between(1, 100)) // the engine takes 0 for "use the default"
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The quota's name, unique in its data center.", schema.Required, schema.MaxLength(65),
			schema.Matches(`[0-9A-Za-z_-]+`, `must be made of Latin letters, digits, "_" and "-"`)),
		schema.Attr(&m.DataCenterID, "datacenter_id", "The data center.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, schema.Text, schema.MaxLength(250)),
		schema.Attr(&m.VCPUs, "vcpu_limit", "How many virtual CPUs the running VMs may have in all. "+
			"A new quota without it allows any number.", limit, schema.Between(0, math.MaxInt32)),
		schema.Attr(&m.Memory, "memory_limit", "How many bytes of memory the running VMs may have in all. "+
			"A new quota without it allows any amount.", limit, whole(format.MiB, "MiB")),
		schema.Attr(&m.Storage, "storage_limit", "How many bytes the disks may have in all, by their full size. "+
			"A new quota without it allows any amount.", limit, whole(gib, "GiB")),
		schema.Attr(&m.ClusterThreshold, "cluster_threshold_percent",
			"The share of the CPU or memory limit at which the engine logs a warning, normally 80.", percentage),
		schema.Attr(&m.ClusterGrace, "cluster_grace_percent",
			"How far the CPU and memory limits may be exceeded, normally 20.", percentage),
		schema.Attr(&m.StorageThreshold, "storage_threshold_percent",
			"The share of the storage limit at which the engine logs a warning, normally 80.", percentage),
		schema.Attr(&m.StorageGrace, "storage_grace_percent", "How far the storage limit may be exceeded, normally 20.", percentage),
	}
})

var attr = declared.Fields

// settings are the attributes that one request to the quota itself changes.
var settings = schema.FieldsOf(attr.Name, attr.Description, attr.ClusterThreshold, attr.ClusterGrace,
	attr.StorageThreshold, attr.StorageGrace)

func whole(unit int64, name string) schema.Option {
	return schema.Satisfies(func(size int64) bool { return size >= 0 && size%unit == 0 },
		"must be a number of bytes that makes whole "+name+", such as 64 * 1024 * 1024 * 1024. Leave it out for no limit")
}

func link(direction mapping.Direction, m *model, quota *access.Quota) {
	mapping.Link(direction, &m.Name, &quota.Name)
	mapping.LinkOr(direction, &m.Description, &quota.Description, "")
	mapping.Link(direction, &m.ClusterThreshold, &quota.ClusterThreshold)
	mapping.Link(direction, &m.ClusterGrace, &quota.ClusterGrace)
	mapping.Link(direction, &m.StorageThreshold, &quota.StorageThreshold)
	mapping.Link(direction, &m.StorageGrace, &quota.StorageGrace)
}

func toEngine(m model) (quota access.Quota) {
	link(mapping.ToEngine, &m, &quota)
	return quota
}
