package client

import (
	"context"
	"encoding/xml"
	"errors"
	"net/http"
	"slices"
)

// AffinityGroup keeps VMs of one cluster together or apart.
type AffinityGroup struct {
	XMLName     xml.Name      `xml:"affinity_group"`
	ID          string        `xml:"id,attr,omitempty"`
	Name        *string       `xml:"name"`
	Description *string       `xml:"description"`
	Cluster     *Ref          `xml:"cluster"`
	Priority    *float64      `xml:"priority"`
	VMsRule     *AffinityRule `xml:"vms_rule"`
	HostsRule   *AffinityRule `xml:"hosts_rule"`
	Hosts       *HostRefs     `xml:"hosts"`
	// VMs is only read. A request that held it would replace the members.
	VMs *Collection[Ref] `xml:"vms"`
}

// AffinityRule draws a group's VMs to each other or to its hosts, or keeps them away.
type AffinityRule struct {
	Enabled   *bool `xml:"enabled"`
	Positive  *bool `xml:"positive"`
	Enforcing *bool `xml:"enforcing"`
}

// HostRefs is a whole set of hosts.
type HostRefs struct {
	Items []Ref `xml:"host"`
}

// Has reports whether a VM is a member.
func (g AffinityGroup) Has(vmID string) bool { return slices.Contains(g.VMs.All(), Ref{vmID}) }

// AffinityGroups lists a cluster's groups with their members.
func (c *Client) AffinityGroups(ctx context.Context, clusterID string) ([]AffinityGroup, error) {
	return listCached[AffinityGroup](ctx, c, path("clusters", clusterID, "affinitygroups"))
}

// AffinityGroup reads a group.
func (c *Client) AffinityGroup(ctx context.Context, clusterID, id string) (*AffinityGroup, error) {
	return get[AffinityGroup](ctx, c, path("clusters", clusterID, "affinitygroups", id), nil)
}

// AffinityGroupNamed reads a cluster's group by its exact name.
func (c *Client) AffinityGroupNamed(ctx context.Context, clusterID, name string) (*AffinityGroup, error) {
	groups, err := list[AffinityGroup](ctx, c, path("clusters", clusterID, "affinitygroups"), nil)
	return first(groups, err, func(group AffinityGroup) bool { return Value(group.Name) == name })
}

// CreateAffinityGroup makes a group without members.
func (c *Client) CreateAffinityGroup(ctx context.Context, clusterID string, group AffinityGroup) (*AffinityGroup, error) {
	return create(ctx, c, path("clusters", clusterID, "affinitygroups"), nil, &group, func(ctx context.Context) (*AffinityGroup, error) {
		return c.AffinityGroupNamed(ctx, clusterID, Value(group.Name))
	})
}

// UpdateAffinityGroup changes a group.
func (c *Client) UpdateAffinityGroup(ctx context.Context, clusterID, id string, change AffinityGroup) error {
	// The engine writes back the members as it read them, and so would lose a VM that joined meanwhile.
	unlock, err := c.Locks.Lock(ctx, id)
	if err != nil {
		return err
	}
	defer unlock()
	return update(ctx, c, path("clusters", clusterID, "affinitygroups", id), nil, &change)
}

// DeleteAffinityGroup deletes a group. Its VMs stay where they are.
func (c *Client) DeleteAffinityGroup(ctx context.Context, clusterID, id string) error {
	return c.remove(ctx, path("clusters", clusterID, "affinitygroups", id), nil)
}

// SetMember makes a VM join or leave an affinity group.
func (c *Client) SetMember(ctx context.Context, clusterID, groupID, vmID string, member bool) error {
	// The engine rewrites the whole list of members, so parallel changes could lose one.
	unlock, err := c.Locks.Lock(ctx, groupID)
	if err != nil {
		return err
	}
	defer unlock()
	members := path("clusters", clusterID, "affinitygroups", groupID, "vms")
	change := call{method: http.MethodPost, path: members, body: VM{ID: vmID}}
	if !member {
		change = call{method: http.MethodDelete, path: members + path(vmID)}
	}
	change.landed = func(ctx context.Context) (bool, error) {
		vms, err := list[Ref](ctx, c, members, nil)
		return slices.Contains(vms, Ref{vmID}) == member, err
	}
	_, err = c.send(ctx, change)
	if member && says(err, "Duplicate VM") || !member && (says(err, "VM is invalid") || errors.Is(err, ErrNotFound)) {
		return nil // it is so already
	}
	return err
}
