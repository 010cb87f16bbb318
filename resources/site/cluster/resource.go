// Package cluster is zvirt_cluster.
package cluster

import (
	"maps"
	"slices"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/site/datacenter"
	"terraform-provider-zvirt/resources/site/macpool"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	DataCenters site.DataCenters
	Clusters    site.Clusters
	Hosts       site.Hosts
}

// Resource is zvirt_cluster.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_cluster", Noun: "cluster", Schema: declared, HoldsData: true,
	Validate: validate, Check: check, Read: read, Create: create, Update: update, Delete: remove,
	Uses: uses, Import: importCluster, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	Name, Description, Comment, DataCenterID       schema.String
	CPUType, Version, BIOSType, SwitchType         schema.String
	MACPoolID, SchedulingPolicy, MigrationPolicy   schema.String
	OverCommit, MigrationBandwidth, HostsLost      schema.Int
	HugePages, Ballooning, KSM, Fencing, SkipAlive schema.Bool
}

var declared = lifecycle.Declare("A cluster: hosts between which VMs can migrate. "+
	"It cannot be destroyed while it has hosts or VMs.", func(m *model) schema.Fields {
	const waits = " Running VMs get a change at their next restart, and the plan names them."
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The name, unique across the engine.", schema.Required, format.Name(40)),
		schema.Attr(&m.DataCenterID, "datacenter_id", "The data center.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, format.Description(4000)),
		schema.Attr(&m.Comment, "comment", "A comment.", schema.Unmanaged, schema.Text, schema.MaxLength(4000)),
		schema.Attr(&m.CPUType, "cpu_type", "The oldest family of processors that its hosts may have, such as "+
			"`\"Intel Cascadelake Server Family\"`. Without one, the first host decides."+waits, schema.Inherited, schema.Text),
		schema.Attr(&m.Version, "compatibility_version", "The compatibility level, such as `\"4.7\"`. "+
			"It cannot be lowered while the cluster has hosts."+waits, schema.Inherited, datacenter.VersionRule),
		schema.Attr(&m.BIOSType, "bios_type", "The chipset and firmware of new VMs.", schema.Inherited,
			schema.OneOf("i440fx_sea_bios", "q35_sea_bios", "q35_ovmf", "q35_secure_boot")),
		schema.Attr(&m.SwitchType, "switch_type", "What carries networks on its hosts: Linux bridges (`legacy`) or Open vSwitch. "+
			"It cannot change while the cluster has hosts.", schema.Inherited, schema.OneOf("legacy", "ovs")),
		schema.Attr(&m.MACPoolID, "mac_pool_id", "The MAC pool of its VMs' NICs.", schema.Inherited, schema.UUID),
		schema.Attr(&m.SchedulingPolicy, "scheduling_policy", "The name of the policy that places VMs on hosts, "+
			"such as `none`, `evenly_distributed` or `power_saving`.", schema.Inherited, schema.Text),
		schema.Attr(&m.OverCommit, "memory_overcommit", "How much of a host's memory may be promised to VMs, in percent. "+
			"More than 100 needs `ballooning` or `ksm`.", schema.Inherited, schema.Between(1, 1000)),
		schema.Attr(&m.HugePages, "transparent_hugepages", "Whether hosts use transparent huge pages.", schema.Inherited),
		schema.Attr(&m.Ballooning, "ballooning", "Whether hosts may take back memory that VMs do not use.", schema.Inherited),
		schema.Attr(&m.KSM, "ksm", "Whether hosts merge identical pages of memory.", schema.Inherited),
		schema.Attr(&m.MigrationPolicy, "migration_policy", "What the engine does when a migration does not converge.",
			schema.Inherited, schema.OneOf(slices.Sorted(maps.Keys(migrationPolicies))...)),
		schema.Attr(&m.MigrationBandwidth, "migration_bandwidth", "The most that migrations may use, in Mbit/s. "+
			"Without it, the engine goes by the speed of the links.", schema.Unmanaged, schema.Between(1, 1_000_000)),
		schema.Attr(&m.Fencing, "fencing", "Whether the engine restarts a host that has stopped answering.", schema.Inherited),
		schema.Attr(&m.SkipAlive, "fencing_skip_if_storage_active", "Whether a host is spared while it still writes to storage.",
			schema.Inherited),
		schema.Attr(&m.HostsLost, "fencing_skip_if_hosts_lost", "Spares all hosts when this percentage of them has stopped answering.",
			schema.Unmanaged, schema.Between(1, 100)),
	}
})

var attr = declared.Fields

func uses(m model) []lifecycle.Use {
	return []lifecycle.Use{{ID: m.MACPoolID, At: attr.MACPoolID, Of: macpool.Resource}}
}
