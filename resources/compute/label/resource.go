// Package label is zvirt_affinity_label. VMs take labels in package vm, and groups in package affinity.
package label

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	Clusters       site.Clusters
	Hosts          site.Hosts
	AffinityGroups compute.AffinityGroups
	Labels         compute.Labels
}

// Resource is zvirt_affinity_label.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_affinity_label", Noun: "affinity label", Schema: declared, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Users: users, Rename: rename,
	Import: importLabel, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	Name    schema.String
	HostIDs schema.Set[string]
}

var declared = lifecycle.Declare("A label on VMs and hosts, which affinity groups can select by. VMs get it through their own "+
	"`affinity_label_ids`. Destroying it is refused while a VM or a group has it.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The label's name, unique across the engine.", schema.Required,
			schema.Matches(`[\w-]{1,50}`, `must be from 1 to 50 Latin letters, digits, "_" and "-"`)),
		schema.Attr(&m.HostIDs, "host_ids", "All hosts that have the label.", schema.Unmanaged, schema.UUID),
	}
})

var attr = declared.Fields

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if len(p.Planned.HostIDs.Items()) == 0 {
		return nil
	}
	hosts, err := e.Hosts.List(ctx)
	for _, id := range p.Planned.HostIDs.Items() {
		if err == nil && !slices.ContainsFunc(hosts, func(host site.Host) bool { return host.ID == id }) {
			p.Errorf(attr.HostIDs, "Unknown host", "host_ids holds %s, but this user sees no such host. "+
				"The zvirt_host data source gives the id for a name.", id)
		}
	}
	return err
}
