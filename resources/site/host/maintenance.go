package host

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/site/vacancy"
	"terraform-provider-zvirt/schema"
)

// restoreLimit bounds putting a host back into service after a failure.
const restoreLimit = 5 * time.Minute

// Maintenance takes hosts out of service, and back. It never stops a VM.
type Maintenance struct {
	*lifecycle.Run
	Clusters site.Clusters
	Hosts    site.Hosts
}

type member struct{ clusterID, hostID string }

var (
	// leaving holds the hosts that this run has planned to take out of service, or out of their cluster.
	leaving lifecycle.Facts[member, bool]
	// failed holds, for a cluster, the name of a host whose fate the next would probably share.
	failed lifecycle.Facts[string, string]
)

// occasion is why a host goes into maintenance.
type occasion struct {
	// why completes "The host goes into maintenance".
	why string
	// isUnexpected means that nothing else in the plan suggests maintenance.
	isUnexpected bool
}

// announce tells a plan that a host goes into maintenance, and what is in the way.
func (m Maintenance) announce(ctx context.Context, d *schema.Diagnostics, id string, o occasion) error {
	host, err := m.Hosts.Settings(ctx, id)
	if err != nil || host.Status == site.HostMaintenance {
		return err
	}
	cluster := host.Cluster.RefID()
	all, err := m.Clusters.Guests(ctx, cluster)
	if err != nil {
		return err
	}
	leaving.Add(m.Run, member{cluster, id}, true)
	// The hosts that were planned before have counted on this one to take their VMs.
	displaced := lookup.Where(all, func(g site.Guest) bool {
		return leaving.Get(m.Run, member{cluster, g.Host.ID}) && !m.WillDestroy(g.ID) && !m.WillDestroy(g.Pool.ID)
	})
	guests := lookup.Where(displaced, func(g site.Guest) bool { return g.Host.ID == id })
	stuck, reason, err := m.hindrance(ctx, host, guests, displaced)
	name, outlook := client.Value(host.Name), schema.MayClear
	if slices.ContainsFunc(stuck, func(g site.Guest) bool { return m.Outlook(g.ID, false) == schema.Stays && !m.WillChange(g.ID) }) {
		outlook = schema.Stays
	}
	switch {
	case len(stuck) > 0:
		d.Obstaclef(outlook, nil, "VMs cannot leave the host", "Host %q must go into maintenance %s, but %s.", name, o.why, reason)
	case len(guests) > 0:
		d.Warnf(nil, "VMs will migrate", "Host %q goes into maintenance %s. First %s will migrate.", name, o.why, vacancy.Names(guests))
	case o.isUnexpected:
		d.Warnf(nil, "Host goes into maintenance", "Host %q goes into maintenance %s. It runs no VM now.", name, o.why)
	}
	return err
}

// GuestsOn lists the VMs that run on a host.
func (m Maintenance) GuestsOn(ctx context.Context, host *site.HostSettings) ([]site.Guest, error) {
	guests, err := m.Clusters.Guests(ctx, host.Cluster.RefID())
	return lookup.Where(guests, func(g site.Guest) bool { return g.Host.ID == host.ID }), err
}

// hindrance returns the VMs that cannot migrate, and why, with the cure. guests are the host's, and displaced all that need a new one.
func (m Maintenance) hindrance(
	ctx context.Context, host *site.HostSettings, guests, displaced []site.Guest,
) (stuck []site.Guest, reason string, err error) {
	if tied := lookup.Where(guests, func(g site.Guest) bool { return g.Affinity != "migratable" }); len(tied) > 0 {
		return tied, "the engine may not migrate " + vacancy.Names(tied) + ". Stop or move them first", nil
	}
	if len(displaced) == 0 {
		return nil, "", nil
	}
	hosts, err := m.Hosts.Of(ctx, host.Cluster.RefID())
	takesVMs := func(h site.Host) bool {
		return h.ID != host.ID && h.Status == site.HostUp && !leaving.Get(m.Run, member{h.Cluster.ID, h.ID})
	}
	if err != nil || slices.ContainsFunc(hosts, takesVMs) {
		return nil, "", err
	}
	return displaced, "no other host of its cluster stays up to take " + vacancy.Names(displaced) + ". Stop them, or add a host", nil
}

// Enter puts a host into maintenance, one at a time in each cluster, and then does work, if there is any.
// If either fails, a host that was in service goes back into it.
func (m Maintenance) Enter(ctx context.Context, id, reason string, work func(context.Context) error) error {
	host, err := m.Hosts.Settings(ctx, id)
	if err != nil {
		return err
	}
	unlock, err := client.Lock[site.Cluster](ctx, m.Hosts, host.Cluster.RefID())
	if err != nil {
		return err
	}
	defer unlock()
	if other := failed.Get(m.Run, host.Cluster.RefID()); other != "" {
		return fmt.Errorf("it was left alone, because the work on host %q of the same cluster has failed", other)
	}
	if host, err = m.Hosts.Settings(ctx, id); err != nil { // the wait may have been long
		return err
	}
	if host.Status != site.HostMaintenance {
		err = lifecycle.While("putting it into maintenance", m.vacate(ctx, host, reason))
	}
	if err == nil && work != nil {
		if err = work(ctx); client.UnlessGone(err) != nil {
			failed.Add(m.Run, host.Cluster.RefID(), client.Value(host.Name))
		}
	}
	if err != nil && !isInMaintenance(host.Status) {
		return errors.Join(err, lifecycle.While("putting it back into service", m.restore(ctx, id)))
	}
	return err
}

func (m Maintenance) vacate(ctx context.Context, host *site.HostSettings, reason string) error {
	guests, err := m.GuestsOn(ctx, host)
	if err != nil {
		return err
	}
	stuck, why, err := m.hindrance(ctx, host, guests, guests)
	if len(stuck) > 0 {
		return errors.New(why)
	} else if err != nil {
		return err
	}
	return m.Hosts.Deactivate(ctx, host.ID, reason)
}

// restore outlives a timeout, which is how a migration that never ends shows.
func (m Maintenance) restore(ctx context.Context, id string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), restoreLimit)
	defer cancel()
	host, err := m.Hosts.Settings(ctx, id)
	if err == nil && isInMaintenance(host.Status) {
		_, err = m.Hosts.Activate(ctx, id)
	}
	return client.UnlessGone(err)
}

// Leave puts a host into service.
func (m Maintenance) Leave(ctx context.Context, id string, d *schema.Diagnostics) error {
	host, err := m.Hosts.Settings(ctx, id)
	if err == nil && host.Status != site.HostUp {
		host, err = m.Hosts.Activate(ctx, id)
	}
	if err != nil {
		return lifecycle.While("putting it into service", err)
	}
	return judge(host, d)
}

// judge lets a host pass that lacks a required network, since that can be put on it only once it exists.
func judge(host *site.HostSettings, d *schema.Diagnostics) error {
	switch {
	case host.LacksNetwork():
		d.Warnf(nil, "Host lacks a required network", "Host %q stays out of service until it has each network that its cluster "+
			"requires. The zvirt_host_network that gives it the last one also activates it.", client.Value(host.Name))
	case host.Status != site.HostUp:
		return fmt.Errorf("the host is %s", condition(host))
	}
	return nil
}
