package cluster

import (
	"cmp"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/site/datacenter"
	"terraform-provider-zvirt/schema"
)

// migrationPolicies are built into the engine, whose API does not list them.
var migrationPolicies = map[string]string{
	"minimal_downtime": "80554327-0569-496b-bdeb-fcbbf52b827b",
	"suspend_workload": "80554327-0569-496b-bdeb-fcbbf52b827c",
	"post_copy":        "a7aeedb2-8d66-4e51-bb22-32595027ce71",
	"very_large_vms":   "57237b82-b8c2-425f-b425-114b35219626",
}

// newCluster has the policies that the engine gives a new cluster.
var newCluster = site.ClusterSettings{
	Memory:  &site.MemoryPolicy{OverCommit: 100},
	Fencing: &site.FencingPolicy{Enabled: true, HostsLostPercent: 50},
}

func link(direction mapping.Direction, m *model, s *site.ClusterSettings) {
	mapping.Link(direction, &m.Name, &s.Name)
	mapping.LinkOr(direction, &m.Description, &s.Description, "")
	mapping.LinkOr(direction, &m.Comment, &s.Comment, "")
	mapping.LinkRef(direction, &m.DataCenterID, &s.DataCenter)
	mapping.Link(direction, &m.BIOSType, &s.BIOSType)
	mapping.Link(direction, &m.SwitchType, &s.SwitchType)
	mapping.LinkRef(direction, &m.MACPoolID, &s.MACPool)
	mapping.Link(direction, &m.Ballooning, &s.Ballooning)
	datacenter.LinkVersion(direction, &m.Version, &s.Version)
}

// fromEngine leaves out the scheduling policy, of which the cluster shows only the id.
func fromEngine(s *site.ClusterSettings) model {
	memory, fencing, migration := client.Value(s.Memory), client.Value(s.Fencing), client.Value(s.Migration)
	m := model{
		CPUType: schema.NonZero(client.Value(s.CPU).Type), KSM: schema.Known(client.Value(s.KSM).Enabled),
		OverCommit: schema.Known(memory.OverCommit), HugePages: schema.Known(memory.HugePages),
		Fencing: schema.Known(fencing.Enabled), SkipAlive: schema.Known(fencing.SkipIfStorageActive),
	}
	link(mapping.FromEngine, &m, s)
	if fencing.SkipIfHostsLost {
		m.HostsLost = schema.Known(fencing.HostsLostPercent)
	}
	if bandwidth := client.Value(migration.Bandwidth); bandwidth.Method == "custom" {
		m.MigrationBandwidth = schema.Known(bandwidth.Mbps)
	}
	for name, id := range migrationPolicies {
		if id == migration.Policy.RefID() {
			m.MigrationPolicy = schema.Known(name)
		}
	}
	return m
}

// toEngine completes the policies that m touches from those of now, since the engine resets what a request leaves out of them.
func toEngine(m model, now site.ClusterSettings) (s site.ClusterSettings) {
	link(mapping.ToEngine, &m, &s)
	if m.CPUType.IsKnown() {
		s.CPU = &site.CPU{Type: m.CPUType.Get()}
	}
	if m.KSM.IsKnown() {
		s.KSM = &site.Switch{Enabled: m.KSM.Get()}
	}
	if memory := client.Value(now.Memory); m.OverCommit.IsKnown() || m.HugePages.IsKnown() {
		s.Memory = &site.MemoryPolicy{OverCommit: m.OverCommit.Or(memory.OverCommit), HugePages: m.HugePages.Or(memory.HugePages)}
	}
	if m.Fencing.IsKnown() || m.SkipAlive.IsKnown() || m.HostsLost.IsKnown() {
		s.Fencing = fencingOf(m, client.Value(now.Fencing))
	}
	if m.MigrationPolicy.IsKnown() || m.MigrationBandwidth.IsKnown() {
		s.Migration = migrationOf(m)
	}
	return s
}

func fencingOf(m model, policy site.FencingPolicy) *site.FencingPolicy {
	policy.Enabled, policy.SkipIfStorageActive = m.Fencing.Or(policy.Enabled), m.SkipAlive.Or(policy.SkipIfStorageActive)
	if m.HostsLost.IsKnown() {
		policy.SkipIfHostsLost, policy.HostsLostPercent = m.HostsLost.Get() > 0, cmp.Or(m.HostsLost.Get(), policy.HostsLostPercent)
	}
	return &policy
}

func migrationOf(m model) *site.Migration {
	var migration site.Migration
	if m.MigrationPolicy.IsKnown() {
		migration.Policy = &client.Ref{ID: migrationPolicies[m.MigrationPolicy.Get()]}
	}
	if mbps := m.MigrationBandwidth.Get(); mbps > 0 {
		migration.Bandwidth = &site.Bandwidth{Method: "custom", Mbps: mbps}
	} else if m.MigrationBandwidth.IsKnown() {
		migration.Bandwidth = &site.Bandwidth{Method: "auto"}
	}
	return &migration
}
