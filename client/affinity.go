package client

import (
	"context"
	"encoding/xml"
	"net/http"
	"slices"
)

// AffinityGroup keeps VMs of one cluster together or apart.
type AffinityGroup struct {
	XMLName xml.Name         `xml:"affinity_group"`
	ID      string           `xml:"id,attr,omitempty"`
	Name    *string          `xml:"name"`
	VMs     *Collection[Ref] `xml:"vms"`
}

// Has reports whether a VM is a member.
func (g AffinityGroup) Has(vmID string) bool { return slices.Contains(g.VMs.All(), Ref{vmID}) }

// AffinityGroups lists a cluster's groups with their members.
func (c *Client) AffinityGroups(ctx context.Context, clusterID string) ([]AffinityGroup, error) {
	return listCached[AffinityGroup](ctx, c, path("clusters", clusterID, "affinitygroups"))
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
	return err
}
