// Package host is zvirt_host, and how hosts go into maintenance.
package host

import (
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Clusters site.Clusters
	Hosts    site.Hosts
}

// Resource is zvirt_host.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_host", Noun: "host", Schema: declared, HoldsData: true,
	Plan: plan, Check: check, Read: read, Create: create, Update: update, Delete: remove,
	Import: importHost, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	Name, Comment, Address, ClusterID, Password schema.String
	State, Status                               schema.String
	SSHPort, SPMPriority                        schema.Int
	PowerManagement                             schema.Bool
	FenceAgents                                 schema.List[fenceAgent]
}

var states = schema.OneOf(site.HostUp, site.HostMaintenance)

var declared = lifecycle.Declare("A hypervisor host, which the engine installs over SSH. Destroying it migrates its VMs away "+
	"and takes it out of the engine; the machine is left as it is. No VM is ever stopped for a host.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The name, unique in its cluster.", schema.Required, schema.MaxLength(255),
			schema.Matches(`[0-9A-Za-z._-]+`, `must be made of Latin letters, digits, ".", "_" and "-"`)),
		schema.Attr(&m.Comment, "comment", "A comment.", schema.Unmanaged, schema.Text, schema.MaxLength(4000)),
		schema.Attr(&m.Address, "address", "The DNS name or IP address by which the engine reaches it.", schema.Required,
			schema.Replace, schema.Canonical(strings.ToLower), schema.Matches(`[0-9A-Za-z.:_-]+`, "must be a DNS name or an IP address")),
		schema.Attr(&m.ClusterID, "cluster_id", "The cluster. For a change the host goes through maintenance.",
			schema.Required, schema.UUID),
		schema.Attr(&m.Password, "root_password_wo", "Root's password, used once to install the host. "+
			"Without it the engine signs in with its own SSH key, which the host must already trust.", schema.WriteOnly, schema.Sensitive),
		schema.Attr(&m.SSHPort, "ssh_port", "The host's SSH port.", schema.Default[int64](22), schema.Replace, schema.Between(1, 65535)),
		schema.Attr(&m.State, "state", "Whether the host is in service. For `maintenance` its VMs migrate away first.",
			schema.Default(site.HostUp), states),
		schema.Attr(&m.SPMPriority, "spm_priority", "How readily it becomes the host that manages the data center's storage, "+
			"from -1 (never) to 10.", schema.Inherited, schema.Between(-1, 10)),
		schema.Attr(&m.FenceAgents, "fence_agents", "The devices that can cut its power. With any, power management is on.",
			fenceAgentSchema, schema.Unmanaged),
		schema.Attr(&m.PowerManagement, "power_management", "Whether the engine uses those agents.", schema.Computed),
		schema.Attr(&m.Status, "status", "The engine's word for it, such as `up` or `non_operational`.", schema.Computed),
	}
})

var attr = declared.Fields

func link(direction mapping.Direction, m *model, s *site.HostSettings) {
	mapping.Link(direction, &m.Name, &s.Name)
	mapping.LinkOr(direction, &m.Comment, &s.Comment, "")
	mapping.Link(direction, &m.Address, &s.Address)
	mapping.LinkRef(direction, &m.ClusterID, &s.Cluster)
}

func toEngine(m model) (s site.HostSettings) {
	if link(mapping.ToEngine, &m, &s); m.SPMPriority.IsKnown() {
		s.SPM = &site.SPM{Priority: m.SPMPriority.Get()}
	}
	return s
}

// fromEngine shows in state each status that an activation may end.
func fromEngine(s *site.HostSettings) model {
	m := model{
		SSHPort: schema.Known(client.Value(s.SSH).Port), SPMPriority: schema.Known(client.Value(s.SPM).Priority),
		State: schema.Known(site.HostUp), Status: schema.Known(s.Status),
		PowerManagement: schema.Known(client.Value(s.Fencing).Enabled),
	}
	if link(mapping.FromEngine, &m, s); isInMaintenance(s.Status) || s.Status == site.HostNonOperational && !s.LacksNetwork() {
		m.State = m.Status
	}
	return m
}

// isInMaintenance reports whether someone has taken a host out of service, as opposed to its having failed.
func isInMaintenance(status string) bool {
	return status == site.HostMaintenance || status == site.HostPreparing
}
