// Package datacenter is zvirt_datacenter, and how other lookups are narrowed to a data center.
package datacenter

import (
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	DataCenters site.DataCenters
	Clusters    site.Clusters
	Domains     site.StorageDomains
	Networks    network.Networks
}

// Resource is zvirt_datacenter.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_datacenter", Noun: "data center", Schema: declared, HoldsData: true,
	Check: check, Read: read, Create: create, Update: update, Delete: remove,
	Import: importDataCenter, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	Name, Description, Comment, Version, QuotaMode schema.String
	Local                                          schema.Bool
}

// VersionRule is the form of a compatibility level.
var VersionRule = schema.Matches(`[1-9]\.(0|[1-9][0-9]?)`, `must be a level such as "4.7"`)

var declared = lifecycle.Declare("A data center. The engine gives it a management network, `ovirtmgmt`, and a default quota. "+
	"It cannot be destroyed while it has clusters, storage domains or other networks.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The name, unique across the engine.", schema.Required, format.LatinName(40)),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, schema.Text, schema.MaxLength(4000),
			schema.Matches(`[\x00-\x7F]*`, "may hold only ASCII characters; comment takes any text")),
		schema.Attr(&m.Comment, "comment", "A comment.", schema.Unmanaged, schema.Text, schema.MaxLength(4000)),
		schema.Attr(&m.Local, "local", "Whether it is for one host and that host's own disks.", schema.Default(false), schema.Replace),
		schema.Attr(&m.Version, "compatibility_version", "The compatibility level, such as `\"4.7\"`. It can only be raised, "+
			"and only in an apply after the one that raises its clusters.", schema.Inherited, VersionRule),
		schema.Attr(&m.QuotaMode, "quota_mode", "Whether quotas are ignored, only logged, or enforced.",
			schema.Inherited, schema.OneOf("disabled", "audit", "enabled")),
	}
})

var attr = declared.Fields

func link(direction mapping.Direction, m *model, s *site.DataCenterSettings) {
	mapping.Link(direction, &m.Name, &s.Name)
	mapping.LinkOr(direction, &m.Description, &s.Description, "")
	mapping.LinkOr(direction, &m.Comment, &s.Comment, "")
	mapping.Link(direction, &m.Local, &s.Local)
	mapping.Link(direction, &m.QuotaMode, &s.QuotaMode)
	LinkVersion(direction, &m.Version, &s.Version)
}

// LinkVersion maps a compatibility level.
func LinkVersion(direction mapping.Direction, attribute *schema.String, field **site.Version) {
	if direction == mapping.ToEngine {
		*field = site.ParseVersion(attribute.Get())
	} else if *field != nil {
		*attribute = schema.Known((*field).String())
	}
}

func toEngine(m model) (s site.DataCenterSettings) {
	link(mapping.ToEngine, &m, &s)
	return s
}
