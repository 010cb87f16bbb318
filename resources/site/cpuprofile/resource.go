// Package cpuprofile is the resource zvirt_cpu_profile. The data source, which needs no administrator, is in package preset.
package cpuprofile

import (
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Clusters  site.Clusters
	Profiles  site.CPUProfiles
	QoSs      site.QoSs
	VMs       compute.VMs
	Templates compute.Templates
}

// Resource is zvirt_cpu_profile.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_cpu_profile", Noun: "CPU profile", Schema: declared, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Uses: uses, Users: users, Rename: rename,
	Import: importProfile, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	ClusterID, Name, Description, QoSID schema.String
}

var declared = lifecycle.Declare("A CPU profile, which limits the CPU time of the VMs that name it as their `cpu_profile_id`. "+
	"It cannot be destroyed while a VM or a template has it, or if it is the last of its cluster.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.ClusterID, "cluster_id", "The cluster whose VMs can have it.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Name, "name", "The name, unique in the cluster.", schema.Required, format.Name(50)),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, format.Description(4000)),
		schema.Attr(&m.QoSID, "qos_id", "A QoS of type `cpu` in the cluster's data center. Removing the line lifts the limit, "+
			"which takes the right to create and delete a QoS.", schema.Unmanaged, schema.UUID),
	}
})

var attr = declared.Fields

func link(direction mapping.Direction, m *model, profile *site.CPUProfile) {
	mapping.LinkRef(direction, &m.ClusterID, &profile.Cluster)
	mapping.Link(direction, &m.Name, &profile.Name)
	mapping.LinkOr(direction, &m.Description, &profile.Description, "")
	mapping.LinkRef(direction, &m.QoSID, &profile.QoS)
}

func toEngine(m model) (profile site.CPUProfile) {
	link(mapping.ToEngine, &m, &profile)
	return profile
}
