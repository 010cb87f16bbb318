package network

import (
	"context"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
)

// The roles that one network of each cluster has.
const (
	Management   = "management"
	Display      = "display"
	Migration    = "migration"
	DefaultRoute = "default_route"
	Gluster      = "gluster"
)

// Has reports whether a cluster's view of a network has a role.
func (n Network) Has(role string) bool { return slices.Contains(client.Value(n.Usages).Items, role) }

// InCluster is OfCluster, read afresh.
func (c Networks) InCluster(ctx context.Context, clusterID string) ([]Network, error) {
	return client.List[Network](ctx, c, client.Path("clusters", clusterID, "networks"), nil)
}

// SetRoles gives a network roles in a cluster, or takes them from it. A role that is given leaves the network that had it,
// and one that is taken goes to the management network.
func (c Networks) SetRoles(ctx context.Context, clusterID, id string, roles map[string]bool) error {
	unlock, err := client.Lock[Usages](ctx, c, clusterID)
	if err != nil {
		return err
	}
	defer unlock()
	now, err := c.inCluster(ctx, clusterID, id)
	if err != nil {
		return err
	}
	usages := slices.Clone(client.Value(now.Usages).Items)
	for _, role := range slices.Sorted(maps.Keys(roles)) {
		if !roles[role] {
			usages = slices.DeleteFunc(usages, func(usage string) bool { return usage == role })
		} else if !now.Has(role) {
			usages = append(usages, role)
		}
	}
	if slices.Equal(usages, client.Value(now.Usages).Items) {
		return nil
	}
	return client.Put(ctx, c, client.Path("clusters", clusterID, "networks", id), nil, &Network{Usages: &Usages{usages}},
		client.HarmlessTwice)
}
