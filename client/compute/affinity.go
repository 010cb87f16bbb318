package compute

import (
	"context"
	"encoding/xml"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
)

// AffinityGroup keeps VMs of one cluster together or apart.
type AffinityGroup struct {
	XMLName     xml.Name      `xml:"affinity_group"`
	ID          string        `xml:"id,attr,omitempty"`
	Name        *string       `xml:"name"`
	Description *string       `xml:"description"`
	Cluster     *client.Ref   `xml:"cluster"`
	Priority    *float64      `xml:"priority"`
	VMsRule     *AffinityRule `xml:"vms_rule"`
	HostsRule   *AffinityRule `xml:"hosts_rule"`
	Hosts       *HostRefs     `xml:"hosts"`
	VMLabels    *LabelRefs    `xml:"vm_labels"`
	HostLabels  *LabelRefs    `xml:"host_labels"`
	// VMs is only read. A request that held it would replace the members.
	VMs *client.Collection[client.Ref] `xml:"vms"`
}

// AffinityRule draws a group's VMs to each other or to its hosts, or keeps them away.
type AffinityRule struct {
	Enabled   *bool `xml:"enabled"`
	Positive  *bool `xml:"positive"`
	Enforcing *bool `xml:"enforcing"`
}

// HostRefs is a whole set of hosts.
type HostRefs struct {
	Items []client.Ref `xml:"host"`
}

// Has reports whether a VM is a member.
func (g AffinityGroup) Has(vmID string) bool {
	return slices.Contains(g.VMs.All(), client.Ref{ID: vmID})
}

func groupPath(clusterID string, below ...string) string {
	return client.Path("clusters", clusterID, "affinitygroups") + client.Path(below...)
}

// AffinityGroups is the part of the client for affinity groups.
type AffinityGroups struct{ *client.Client }

// List lists a cluster's groups with their members.
func (c AffinityGroups) List(ctx context.Context, clusterID string) ([]AffinityGroup, error) {
	return client.ListCached[AffinityGroup](ctx, c, groupPath(clusterID))
}

// All lists the groups of some clusters.
func (c AffinityGroups) All(ctx context.Context, clusters []site.Cluster) (all []AffinityGroup, err error) {
	for _, cluster := range clusters {
		groups, err := c.List(ctx, cluster.ID)
		if err != nil {
			return nil, err
		}
		all = append(all, groups...)
	}
	return all, nil
}

// Get reads a group.
func (c AffinityGroups) Get(ctx context.Context, clusterID, id string) (*AffinityGroup, error) {
	return client.Get[AffinityGroup](ctx, c, groupPath(clusterID, id), nil)
}

// Named reads a cluster's group by its exact name.
func (c AffinityGroups) Named(ctx context.Context, clusterID, name string) (*AffinityGroup, error) {
	groups, err := client.List[AffinityGroup](ctx, c, groupPath(clusterID), nil)
	return client.First(groups, err, func(group AffinityGroup) bool { return client.Value(group.Name) == name })
}

// Create makes a group without members.
func (c AffinityGroups) Create(ctx context.Context, clusterID string, group AffinityGroup) (*AffinityGroup, error) {
	return client.Create(ctx, c, groupPath(clusterID), nil, &group, func(ctx context.Context) (*AffinityGroup, error) {
		return c.Named(ctx, clusterID, client.Value(group.Name))
	})
}

// Update changes a group.
func (c AffinityGroups) Update(ctx context.Context, clusterID, id string, change AffinityGroup) error {
	// The engine writes back the members as it read them, and so would lose a VM that joined meanwhile.
	unlock, err := client.Lock[AffinityGroup](ctx, c, id)
	if err != nil {
		return err
	}
	defer unlock()
	return client.Update(ctx, c, groupPath(clusterID, id), nil, &change)
}

// Delete deletes a group. Its VMs stay where they are.
func (c AffinityGroups) Delete(ctx context.Context, clusterID, id string) error {
	return client.Remove(ctx, c, groupPath(clusterID, id))
}

// SetMember makes a VM join or leave an affinity group.
func (c AffinityGroups) SetMember(ctx context.Context, clusterID, groupID, vmID string, member bool) error {
	// The engine rewrites the whole list of members, so parallel changes could lose one.
	unlock, err := client.Lock[AffinityGroup](ctx, c, groupID)
	if err != nil {
		return err
	}
	defer unlock()
	members := groupPath(clusterID, groupID, "vms")
	landed := func(ctx context.Context) (bool, error) {
		vms, err := client.List[client.Ref](ctx, c, members, nil)
		return slices.Contains(vms, client.Ref{ID: vmID}) == member, err
	}
	if member {
		err = client.Post(ctx, c, members, VM{ID: vmID}, landed)
	} else {
		err = client.Delete(ctx, c, members+client.Path(vmID), nil, landed)
	}
	if member && client.Says(err, "Duplicate VM") || !member && (client.Says(err, "VM is invalid") || errors.Is(err, client.ErrNotFound)) {
		return nil // it is so already
	}
	return err
}
