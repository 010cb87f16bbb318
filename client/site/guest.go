package site

import (
	"context"
	"net/url"
	"slices"

	"terraform-provider-zvirt/client"
)

// Guest is a VM, as far as it matters to its cluster, its host and its storage domains.
type Guest struct {
	Named
	Status   string       `xml:"status"`
	Cluster  client.Ref   `xml:"cluster"`
	Host     client.Ref   `xml:"host"`
	Pool     client.Ref   `xml:"vm_pool"`
	Affinity string       `xml:"placement_policy>affinity"`
	PinnedTo []client.Ref `xml:"placement_policy>hosts>host"`
}

// IsRunning reports whether the VM is on a host.
func (g Guest) IsRunning() bool { return g.Host.ID != "" }

// Guests lists a cluster's VMs afresh.
func (c Clusters) Guests(ctx context.Context, id string) ([]Guest, error) {
	cluster, err := c.Settings(ctx, id)
	if err != nil {
		return nil, err
	}
	var query url.Values
	if name := client.Value(cluster.Name); client.IsSearchable(name) {
		query = url.Values{"search": {`cluster="` + name + `"`}}
	}
	guests, err := client.List[Guest](ctx, c, "/vms", query)
	return slices.DeleteFunc(guests, func(g Guest) bool { return g.Cluster.ID != id }), err
}
