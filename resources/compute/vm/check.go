package vm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/compute/power"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

func check(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	if err := checkHolds(ctx, e, p); err != nil || p.HasError() {
		return err
	}
	switch p.Operation {
	case lifecycle.Create:
		return checkCreate(ctx, e, p)
	case lifecycle.Update:
		if stops(&p.Change) {
			power.Stops.Add(e.Run, p.Prior.ID.Get(), true)
		} else if p.Changed(attr.PowerState) {
			power.Starts.Add(e.Run, p.Prior.ID.Get(), true)
		}
		return checkChange(ctx, e, &p.Change, p.Prior)
	case lifecycle.Replace:
		announceRolling(e.Run, p)
		return errors.Join(checkDestroy(ctx, e, p), warnOfNewVM(ctx, e, p))
	default:
		return checkDestroy(ctx, e, p)
	}
}

func checkCreate(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	if err := checkPredecessor(ctx, e, p); p.HasError() || err != nil && !client.IsDenied(err) {
		return err
	}
	foretellArrival(e.Run, p)
	if old := refreshed.Get(e.Run, p.Planned.Name.Get()); old != nil && !old.halfMade && !e.WillChange(old.ID.Get()) {
		defer p.Insist() // it replaces a VM that was tainted on purpose
	}
	if announced, err := announceRestore(ctx, e, p); announced || err != nil {
		return err
	}
	if err := warnOfNewVM(ctx, e, p); err != nil {
		return err
	}
	checkOrigin := checkTemplate
	if !p.Planned.SourceVMID.IsNull() {
		checkOrigin = checkOriginal
	}
	inherited, err := checkOrigin(ctx, e, p)
	if p.HasError() || err != nil && !client.IsDenied(err) {
		return err
	}
	return checkChange(ctx, e, &p.Change, inherited)
}

// inquiry is the read-only questions about a change.
type inquiry struct {
	*lifecycle.Change[Model]
	engine
	// goal is the VM after the change, and cluster its cluster, or nil while that is unknown.
	goal    Model
	cluster *site.Cluster
	// applying means that nothing else in the run is left to change what the engine answers.
	applying bool
}

type question func(context.Context) error

func (q *inquiry) all() []question {
	return []question{
		q.findCluster, q.operatingSystem, q.instanceType, q.cpuProfile, q.lease, q.hosts, q.tuning, q.affinityGroups, q.labels,
		q.networks, q.passThrough, q.ports, q.unlinked, q.cd, q.disks, q.additions, q.moves, q.frozen, q.startable, q.hostNetworks,
		q.quota, q.storageQuota, q.stateless, q.fragile, q.unmanagedTPM, q.takenOnTrust,
	}
}

// room is the questions whose answers depend on what others do.
func (q *inquiry) room() []question {
	if !q.startsOrRewires() && !q.needsQuota() {
		return nil
	}
	return []question{q.findCluster, q.hostNetworks, q.quota}
}

// inquire prepares the questions about a change. base has the settings that the change leaves alone.
func inquire(e engine, c *lifecycle.Change[Model], base Model) *inquiry {
	q := &inquiry{Change: c, engine: e, goal: declared.Overlay(base, declared.Target(c.Prior, c.Planned))}
	declared.Copy(&q.goal, c.Planned, declared.NotNull(c.Config).Only(declared.Unknown(c.Planned)))
	return q
}

func (q *inquiry) ask(ctx context.Context, questions []question) error {
	for _, ask := range questions {
		// A question that this user may not ask is left to the engine's own validation.
		if err := ask(ctx); q.HasError() || err != nil && !client.IsDenied(err) {
			return err
		}
	}
	return nil
}

func checkChange(ctx context.Context, e engine, c *lifecycle.Change[Model], base Model) error {
	q := inquire(e, c, base)
	warnOfUndeliverable(c, q.goal.OSType)
	return q.ask(ctx, q.all())
}

// verify asks again during an apply, and turns the first objection into an error that begins with outcome.
func verify(ctx context.Context, e engine, change lifecycle.Change[Model], base Model,
	outcome string, questions func(*inquiry) []question,
) error {
	change.Diagnostics = new(schema.Diagnostics)
	q := inquire(e, &change, base)
	q.applying = true
	if err := q.ask(ctx, questions(q)); err != nil {
		return lifecycle.While("checking the change first", err)
	}
	for _, d := range *change.Diagnostics {
		if d.IsError || d.IsObstacle() {
			return lifecycle.Blame(d.Path, errors.New(outcome+", because the change cannot work: "+d.Detail))
		}
	}
	return nil
}

func (q *inquiry) findCluster(ctx context.Context) (err error) {
	if !q.Planned.ClusterID.IsKnown() {
		return nil
	}
	if q.cluster, err = q.Clusters.Get(ctx, q.Planned.ClusterID.Get()); errors.Is(err, client.ErrNotFound) && q.Changed(attr.ClusterID) {
		q.Errorf(attr.ClusterID, "Unknown cluster", "cluster_id is %s, but this user sees no such cluster. "+
			"The zvirt_cluster data source gives the id for a name.", q.Planned.ClusterID.Get())
	}
	if err != nil || q.Prior.ClusterID.IsNull() {
		return client.UnlessGone(err)
	}
	old, err := q.Clusters.Get(ctx, q.Prior.ClusterID.Get())
	if err == nil && (old.DataCenter != q.cluster.DataCenter || old.Architecture != q.cluster.Architecture) {
		q.Errorf(attr.ClusterID, "Unsuitable cluster", "Cluster %q is in another data center, "+
			"or of another architecture, than %q. A VM cannot move there.", q.cluster.Name, old.Name)
	}
	return client.UnlessGone(err)
}

func (q *inquiry) lease(ctx context.Context) error {
	id := q.Planned.LeaseDomainID
	if !q.Changed(attr.LeaseDomainID) || !id.IsKnown() || q.cluster == nil {
		return nil
	}
	domains, err := q.StorageDomains.OfDataCenter(ctx, q.cluster.DataCenter.ID)
	if err != nil {
		return err
	}
	outlook := schema.Stays
	if i := slices.IndexFunc(domains, func(d site.StorageDomain) bool { return d.ID == id.Get() && d.Type == "data" }); i < 0 {
		if stray, err := q.StorageDomains.Get(ctx, id.Get()); err == nil && stray.Type == "data" && len(stray.DataCenters) == 0 {
			outlook = schema.MayClear
		}
	} else if outlook = schema.MayClear; domains[i].Status == "active" {
		return nil
	}
	q.Obstaclef(outlook, attr.LeaseDomainID, "Unsuitable lease domain", "lease_storage_domain_id is %s, "+
		"but must be an active data domain in the data center of cluster %q.", id.Get(), q.cluster.Name)
	return nil
}

// hosts asks only what no load can change: whether a host is in the cluster, and large enough when empty.
func (q *inquiry) hosts(ctx context.Context) error {
	if q.cluster == nil || !q.Changed(placement, attr.ClusterID, attr.PowerState, attr.Memory, attr.Sockets, attr.Cores, attr.Threads) {
		return nil
	}
	all, err := q.Hosts.List(ctx)
	if err != nil || len(all) == 0 {
		return err
	}
	for _, id := range q.Planned.HostIDs.Items() {
		if !slices.ContainsFunc(all, func(host site.Host) bool { return host.ID == id && host.Cluster.ID == q.cluster.ID }) {
			q.Errorf(attr.HostIDs, "Host not in the cluster",
				"placement_policy_host_ids holds %s, which is no host of cluster %q.", id, q.cluster.Name)
		}
	}
	if q.Planned.PowerState.Get() != up || q.HasError() {
		return nil
	}
	if blamed, lack := q.lackOf(q.allowed(all)); lack != "" && len(q.allowed(all)) > 0 {
		q.Errorf(blamed, "No host can run the VM", "%s", lack)
	} else if blamed, lack := q.lackOf(q.candidates(all)); lack != "" { // another may yet be added or activated
		q.Obstaclef(schema.MayClear, blamed, "No host can run the VM", "%s", lack)
	}
	return nil
}

// lackOf says why none of some hosts can run the VM, or "".
func (q *inquiry) lackOf(hosts []site.Host) (blamed schema.Location, lack string) {
	roomy := slices.DeleteFunc(slices.Clone(hosts), func(host site.Host) bool {
		return host.Memory > 0 && host.Memory/100*max(q.cluster.OverCommit, 100)+format.MiB < q.goal.Memory.Get()
	})
	cores := q.goal.Sockets.Get() * q.goal.Cores.Get() // the scheduler leaves a VM's threads out
	switch {
	case len(hosts) == 0:
		return attr.ClusterID, fmt.Sprintf("No host that the VM may run on in cluster %q is up. "+
			"Activate one, or choose another cluster or other hosts.", q.cluster.Name)
	case len(roomy) == 0:
		return attr.Memory, fmt.Sprintf("memory is %s, more than any host that the VM may run on in cluster %q has. Lower it.",
			format.Bytes(q.goal.Memory.Get()), q.cluster.Name)
	case !slices.ContainsFunc(roomy, func(host site.Host) bool { return host.Cores == 0 || q.cluster.CoresOf(host) >= cores }):
		return attr.Sockets, fmt.Sprintf("cpu_sockets and cpu_cores come to %d cores, "+
			"more than any host that the VM may run on in cluster %q has. Lower them.", cores, q.cluster.Name)
	default:
		return nil, ""
	}
}

// candidates keeps the hosts that the VM may start on today.
func (q *inquiry) candidates(all []site.Host) []site.Host {
	return slices.DeleteFunc(q.allowed(all), func(host site.Host) bool { return host.Status != "up" })
}

// allowed keeps the hosts that the VM may start on once they are up.
func (q *inquiry) allowed(all []site.Host) []site.Host {
	allowed := q.goal.HostIDs
	isPinned := q.goal.Affinity.Get() == pinned && len(allowed.Items()) > 0 && !allowed.HasUnknown()
	return slices.DeleteFunc(slices.Clone(all), func(host site.Host) bool {
		return host.Cluster.ID != q.cluster.ID || isPinned && !slices.Contains(allowed.Items(), host.ID)
	})
}

func (q *inquiry) affinityGroups(ctx context.Context) error {
	if q.cluster == nil || !q.Changed(attr.AffinityGroupIDs, attr.ClusterID) || len(q.Planned.AffinityGroupIDs.Items()) == 0 {
		return nil
	}
	groups, err := q.AffinityGroups.List(ctx, q.cluster.ID)
	for _, id := range q.Planned.AffinityGroupIDs.Items() {
		if err == nil && !slices.ContainsFunc(groups, func(group compute.AffinityGroup) bool { return group.ID == id }) {
			q.Errorf(attr.AffinityGroupIDs, "Affinity group not in the cluster",
				"affinity_group_ids holds %s, which is no affinity group of cluster %q.", id, q.cluster.Name)
		}
	}
	return err
}

func (q *inquiry) cd(ctx context.Context) error {
	id := q.Planned.CDROMID.Get()
	if !q.Changed(attr.CDROMID) || !schema.IsUUID(id) {
		return nil
	}
	image, err := q.Disks.Get(ctx, id)
	if errors.Is(err, client.ErrNotFound) || err == nil && client.Value(image.ContentType) != "iso" {
		q.Errorf(attr.CDROMID, "Not an ISO image", "cdrom_id is %s, but this user sees no ISO disk with that id. "+
			"The zvirt_disk data source gives the id for a name.", id)
	}
	return client.UnlessGone(err)
}
