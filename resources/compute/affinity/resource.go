// Package affinity is zvirt_affinity_group. VMs join and leave groups in package vm.
package affinity

import (
	"math"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	Clusters       site.Clusters
	Hosts          site.Hosts
	AffinityGroups compute.AffinityGroups
}

// Resource is zvirt_affinity_group.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_affinity_group", Noun: "affinity group", Schema: declared, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Uses: uses, Rename: rename,
	Import: importGroup, Conflict: conflict,
	Moves: map[string]func([]byte) (model, error){"ovirt_affinity_group": fromOVirt},
}

const (
	positive, negative = "positive", "negative"
	// priorityScale is how finely the engine keeps a priority.
	priorityScale = 1e7
)

type model struct {
	lifecycle.Meta
	Name, Description, ClusterID schema.String
	Priority                     schema.Float
	VMsRule, HostsRule           schema.Value[rule]
	HostIDs                      schema.Set[string]
	VMLabelIDs, HostLabelIDs     schema.Set[string]
}

type rule struct {
	Affinity  schema.String
	Enforcing schema.Bool
}

var declaredRule = schema.Declare("", func(r *rule) schema.Fields {
	return schema.Fields{
		schema.Attr(&r.Affinity, "affinity", "Together or apart.", schema.Required, schema.OneOf(positive, negative)),
		schema.Attr(&r.Enforcing, "enforcing", "Whether a VM fails to start rather than break the rule.", schema.Default(false)),
	}
})

var declared = lifecycle.Declare("Keeps VMs of one cluster together or apart, or on or off certain hosts. VMs join through "+
	"their own `affinity_group_ids`; a change to the group never touches its members.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The group's name, unique in its cluster.", schema.Required, format.Name(255)),
		schema.Attr(&m.ClusterID, "cluster_id", "The cluster.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, schema.Text, schema.MaxLength(4000)),
		schema.Attr(&m.Priority, "priority", "Of rules that are not enforcing, "+
			"those with a higher priority are the last to be broken.", schema.Default(1.0),
			schema.Satisfies(func(p float64) bool { return math.Abs(p) <= 1e6 && math.Round(p*priorityScale)/priorityScale == p },
				"must be between -1000000 and 1000000, with at most 7 decimal places")),
		schema.Attr(&m.VMsRule, "vms_rule", "Whether the VMs run on one host or on different ones.", schema.Unmanaged, declaredRule),
		schema.Attr(&m.HostsRule, "hosts_rule", "Whether the VMs run on `host_ids` or on other hosts.", schema.Unmanaged, declaredRule),
		schema.Attr(&m.HostIDs, "host_ids", "The hosts that `hosts_rule` is about.", schema.Unmanaged, schema.UUID),
		schema.Attr(&m.VMLabelIDs, "vm_label_ids", "Affinity labels whose VMs count as members too.", schema.Unmanaged, schema.UUID),
		schema.Attr(&m.HostLabelIDs, "host_label_ids", "Affinity labels whose hosts count as `host_ids` do.", schema.Unmanaged,
			schema.UUID),
	}
})

var attr = declared.Fields

func link(direction mapping.Direction, m *model, group *compute.AffinityGroup) {
	mapping.Link(direction, &m.Name, &group.Name)
	mapping.LinkOr(direction, &m.Description, &group.Description, "")
	mapping.Link(direction, &m.Priority, &group.Priority)
}

func fromEngine(group *compute.AffinityGroup) model {
	m := model{
		Meta: lifecycle.Meta{ID: schema.Known(group.ID)}, ClusterID: schema.Known(group.Cluster.RefID()),
		VMsRule: ruleFromEngine(client.Value(group.VMsRule)), HostsRule: ruleFromEngine(client.Value(group.HostsRule)),
		HostIDs:    mapping.IDs(client.Value(group.Hosts).Items),
		VMLabelIDs: mapping.IDs(client.Value(group.VMLabels).Items), HostLabelIDs: mapping.IDs(client.Value(group.HostLabels).Items),
	}
	link(mapping.FromEngine, &m, group)
	return m
}

// request holds what changes, and never the members.
func request(change *lifecycle.Change[model]) (group compute.AffinityGroup) {
	delta := change.Delta()
	link(mapping.ToEngine, &delta, &group)
	if change.Changed(attr.VMsRule) {
		group.VMsRule = ruleToEngine(change.Planned.VMsRule)
	}
	if change.Changed(attr.HostsRule) {
		group.HostsRule = ruleToEngine(change.Planned.HostsRule)
	}
	if delta.HostIDs.IsKnown() {
		group.Hosts = &compute.HostRefs{Items: mapping.Refs(delta.HostIDs.Items())}
	}
	group.VMLabels, group.HostLabels = labelRefs(delta.VMLabelIDs), labelRefs(delta.HostLabelIDs)
	return group
}

func labelRefs(ids schema.Set[string]) *compute.LabelRefs {
	if !ids.IsKnown() {
		return nil
	}
	return &compute.LabelRefs{Items: mapping.Refs(ids.Items())}
}

func ruleFromEngine(r compute.AffinityRule) schema.Value[rule] {
	if !client.Value(r.Enabled) {
		return schema.Value[rule]{}
	}
	affinity := negative
	if client.Value(r.Positive) {
		affinity = positive
	}
	return schema.Known(rule{schema.Known(affinity), schema.Known(client.Value(r.Enforcing))})
}

func ruleToEngine(r schema.Value[rule]) *compute.AffinityRule {
	return &compute.AffinityRule{
		Enabled: new(r.IsKnown()), Positive: new(r.Get().Affinity.Get() == positive), Enforcing: new(r.Get().Enforcing.Get()),
	}
}
