package wired

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Update is what a plan does to a network of the engine, whichever kind of resource manages it.
type Update struct {
	ID, Name string
	// Joins and Leaves are clusters. Open means that the planned ones are not all known yet.
	Joins, Leaves []string
	Open          bool
	Renames       bool
	// Undelivered is the changed attributes that the engine does not pass on to running NICs.
	Undelivered schema.Fields
}

// Updates holds, by the engine's id, the updates that this run has planned.
var Updates lifecycle.Facts[string, Update]

// Between returns the update with the clusters that it joins and leaves on the way from one set to another.
func (u Update) Between(before, after schema.Set[string]) Update {
	u.Joins, u.Open = missing(after, before), after.HasUnknown()
	if !u.Open {
		u.Leaves = missing(before, after)
	}
	return u
}

func missing(ids, from schema.Set[string]) []string {
	return slices.DeleteFunc(slices.Clone(ids.Items()), func(id string) bool { return slices.Contains(from.Items(), id) })
}

// Outlook is that of a cluster's lack of a network.
func Outlook(run *lifecycle.Run, networkID, clusterID string) schema.Outlook {
	update := Updates.Get(run, networkID)
	if update.Open {
		return schema.MayClear
	}
	return run.Outlook(networkID, slices.Contains(update.Joins, clusterID))
}

// Check tells the run of an update, and the user what the network's VMs and templates make of it.
func Check[M any](ctx context.Context, c Machines, p *lifecycle.Plan[M], u Update, name, clusters schema.Location) error {
	if Updates.Add(c.Run, u.ID, u); len(u.Leaves) == 0 && !u.Renames && len(u.Undelivered) == 0 {
		return nil
	}
	profiles, err := c.profilesOf(ctx, u.ID)
	if err != nil {
		return err
	}
	users, err := c.OfProfiles(ctx, profiles...)
	users.WarnOfRunning(p.Diagnostics, fmt.Sprintf("network %q", u.Name), u.Undelivered)
	if left := users.Where(func(user compute.Machine) bool { return slices.Contains(u.Leaves, user.Cluster.ID) }); len(left) > 0 {
		p.InUsef(c.Run, left.IDs(), clusters, "Network in use", "Network %q cannot leave a cluster in which it is used by %s. "+
			"Keep that cluster in cluster_ids, and drop it once an earlier apply has moved or removed their NICs.", u.Name, left)
	}
	if templates := users.Where(compute.Machine.IsTemplate); u.Renames && len(templates) > 0 {
		p.InUsef(c.Run, templates.IDs(), name, "Network in use", "Network %q cannot be renamed while it is used by %s. "+
			"Keep the name, or remove their NICs first.", u.Name, templates)
	}
	return err
}

// TakesVMs holds the ids of the networks that this run has planned to open to VMs.
var TakesVMs lifecycle.Facts[string, bool]
