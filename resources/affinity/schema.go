package affinity

import (
	"math"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

const (
	positive, negative = "positive", "negative"
	// priorityScale is how finely the engine keeps a priority.
	priorityScale = 1e7
)

type model struct {
	resources.Meta
	Name, Description, ClusterID schema.String
	Priority                     schema.Float
	VMsRule, HostsRule           schema.Value[rule]
	HostIDs                      schema.Set[string]
}

type rule struct {
	Affinity  schema.String
	Enforcing schema.Bool
}

var declaredRule = schema.Declare("", func(r *rule) []*schema.Attribute {
	return []*schema.Attribute{
		schema.Attr(&r.Affinity, "affinity", "Together or apart.", schema.Required, schema.OneOf(positive, negative)),
		schema.Attr(&r.Enforcing, "enforcing", "Whether a VM fails to start rather than break the rule.", schema.Default(false)),
	}
})

var declared = resources.Declare("Keeps VMs of one cluster together or apart, or on or off certain hosts. VMs join through their own `affinity_group_ids`; a change to the group never touches its members.", func(m *model) []*schema.Attribute {
	return []*schema.Attribute{
		schema.Attr(&m.Name, "name", "The group's name, unique in its cluster.", schema.Required, resources.Name(255)),
		schema.Attr(&m.ClusterID, "cluster_id", "The cluster.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, schema.Text, schema.MaxLength(4000)),
		schema.Attr(&m.Priority, "priority", "Of rules that are not enforcing, those with a higher priority are the last to be broken.", schema.Default(1.0),
			schema.Satisfies(func(p float64) bool { return math.Abs(p) <= 1e6 && math.Round(p*priorityScale)/priorityScale == p },
				"must be between -1000000 and 1000000, with at most 7 decimal places")),
		schema.Attr(&m.VMsRule, "vms_rule", "Whether the VMs run on one host or on different ones.", schema.Unmanaged, declaredRule),
		schema.Attr(&m.HostsRule, "hosts_rule", "Whether the VMs run on `host_ids` or on other hosts.", schema.Unmanaged, declaredRule),
		schema.Attr(&m.HostIDs, "host_ids", "The hosts that `hosts_rule` is about.", schema.Unmanaged, schema.UUID),
	}
})

func link(direction resources.Direction, m *model, group *client.AffinityGroup) {
	resources.Link(direction, &m.Name, &group.Name)
	resources.LinkOr(direction, &m.Description, &group.Description, "")
	resources.Link(direction, &m.Priority, &group.Priority)
}

func fromEngine(group *client.AffinityGroup) model {
	m := model{
		Meta: resources.Meta{ID: schema.Known(group.ID)}, ClusterID: schema.Known(group.Cluster.RefID()),
		VMsRule: ruleFromEngine(client.Value(group.VMsRule)), HostsRule: ruleFromEngine(client.Value(group.HostsRule)),
		HostIDs: resources.IDs(client.Value(group.Hosts).Items),
	}
	link(resources.FromEngine, &m, group)
	return m
}

// request holds what changes, and never the members.
func request(change *resources.Change[model]) (group client.AffinityGroup) {
	delta := change.Delta()
	link(resources.ToEngine, &delta, &group)
	if change.Changed("vms_rule") {
		group.VMsRule = ruleToEngine(change.Planned.VMsRule)
	}
	if change.Changed("hosts_rule") {
		group.HostsRule = ruleToEngine(change.Planned.HostsRule)
	}
	if delta.HostIDs.IsKnown() {
		group.Hosts = &client.HostRefs{Items: resources.Refs(delta.HostIDs.Items())}
	}
	return group
}

func ruleFromEngine(r client.AffinityRule) schema.Value[rule] {
	if !client.Value(r.Enabled) {
		return schema.Value[rule]{}
	}
	affinity := negative
	if client.Value(r.Positive) {
		affinity = positive
	}
	return schema.Known(rule{schema.Known(affinity), schema.Known(client.Value(r.Enforcing))})
}

func ruleToEngine(r schema.Value[rule]) *client.AffinityRule {
	return &client.AffinityRule{Enabled: new(r.IsKnown()), Positive: new(r.Get().Affinity.Get() == positive), Enforcing: new(r.Get().Enforcing.Get())}
}
