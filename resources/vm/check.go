package vm

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func check(ctx context.Context, engine *resources.Engine, p *resources.Plan[Model]) error {
	switch p.Action {
	case resources.Create:
		return checkCreate(ctx, engine, p)
	case resources.Update:
		if stops(&p.Change) {
			engine.Remember(resources.StopOf(p.Prior.ID.Get()))
		}
		return checkChange(ctx, engine, &p.Change, p.Prior)
	default:
		return checkDestroy(ctx, engine, p)
	}
}

func checkCreate(ctx context.Context, engine *resources.Engine, p *resources.Plan[Model]) error {
	if announced, err := announceRestore(ctx, engine, p); announced || err != nil {
		return err
	}
	var inherited Model
	if id := p.Planned.TemplateID; id.IsKnown() {
		template, err := engine.Template(ctx, id.Get())
		if errors.Is(err, client.ErrNotFound) {
			p.Errorf(schema.At("template_id"), "Unknown template", "template_id is %s, but this user sees no such template. The zvirt_template data source gives the id for a name.", id.Get())
			return nil
		} else if err != nil {
			return err
		}
		inherited = inheritance(template, p.Planned)
		validateHardware(declared.Overlay(inherited, p.Planned), p.Diagnostics)
		if err := checkTemplateDisks(ctx, engine, p, inherited); err != nil && !client.IsDenied(err) {
			return err
		}
	}
	return checkChange(ctx, engine, &p.Change, inherited)
}

// inquiry is the read-only questions about a change.
type inquiry struct {
	*resources.Change[Model]
	engine *resources.Engine
	// goal is the VM after the change, and cluster its cluster, or nil while that is unknown.
	goal    Model
	cluster *client.Cluster
	// applying means that nothing else in the run is left to change what the engine answers.
	applying bool
}

type question func(context.Context) error

func (q *inquiry) all() []question {
	return []question{
		q.findCluster, q.operatingSystem, q.lease, q.hosts, q.affinityGroups, q.networks, q.passThrough, q.ports, q.cd,
		q.disks, q.startable, q.hostNetworks, q.quota, q.storageQuota, q.stateless, q.fragile,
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
func inquire(engine *resources.Engine, c *resources.Change[Model], base Model) *inquiry {
	q := &inquiry{Change: c, engine: engine, goal: declared.Overlay(base, declared.Target(c.Prior, c.Planned))}
	for _, name := range declared.Set(c.Config) {
		if len(known(c.Planned, []string{name})) == 0 {
			declared.Copy(&q.goal, c.Planned, name)
		}
	}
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

// obstacle reports what stands in the way now, but may be gone by the time of the apply.
func (q *inquiry) obstacle(path schema.Path, summary, format string, args ...any) {
	if q.applying {
		q.Errorf(path, summary, format, args...)
	} else {
		q.Warnf(path, summary, format+" Otherwise apply refuses the change.", args...)
	}
}

func checkChange(ctx context.Context, engine *resources.Engine, c *resources.Change[Model], base Model) error {
	q := inquire(engine, c, base)
	warnOfUndeliverable(c, q.goal.OSType)
	return q.ask(ctx, q.all())
}

// verify asks again during an apply, and turns the first objection into an error that begins with outcome.
func verify(ctx context.Context, engine *resources.Engine, change resources.Change[Model], base Model,
	outcome string, questions func(*inquiry) []question,
) error {
	change.Diagnostics = new(schema.Diagnostics)
	q := inquire(engine, &change, base)
	q.applying = true
	if err := q.ask(ctx, questions(q)); err != nil {
		return resources.While("checking the change first", err)
	}
	for _, d := range *change.Diagnostics {
		if d.IsError {
			return resources.Blame(d.Path, errors.New(outcome+", because the change cannot work: "+d.Detail))
		}
	}
	return nil
}

func (q *inquiry) findCluster(ctx context.Context) (err error) {
	if !q.Planned.ClusterID.IsKnown() {
		return nil
	}
	if q.cluster, err = q.engine.Cluster(ctx, q.Planned.ClusterID.Get()); errors.Is(err, client.ErrNotFound) && q.Changed("cluster_id") {
		q.Errorf(schema.At("cluster_id"), "Unknown cluster", "cluster_id is %s, but this user sees no such cluster. The zvirt_cluster data source gives the id for a name.", q.Planned.ClusterID.Get())
	}
	if err != nil || q.Prior.ClusterID.IsNull() {
		return ignoreNotFound(err)
	}
	old, err := q.engine.Cluster(ctx, q.Prior.ClusterID.Get())
	if err == nil && (old.DataCenter != q.cluster.DataCenter || old.Architecture != q.cluster.Architecture) {
		q.Errorf(schema.At("cluster_id"), "Unsuitable cluster", "Cluster %q is in another data center, or of another architecture, than %q. A VM cannot move there.", q.cluster.Name, old.Name)
	}
	return ignoreNotFound(err)
}

func ignoreNotFound(err error) error {
	if errors.Is(err, client.ErrNotFound) {
		return nil
	}
	return err
}

func (q *inquiry) lease(ctx context.Context) error {
	id := q.Planned.LeaseDomainID
	if !q.Changed("lease_storage_domain_id") || !id.IsKnown() || q.cluster == nil {
		return nil
	}
	domains, err := q.engine.DataCenterDomains(ctx, q.cluster.DataCenter.ID)
	if err == nil && !slices.ContainsFunc(domains, func(d client.StorageDomain) bool { return d.ID == id.Get() && d.Type == "data" && d.Status == "active" }) {
		q.Errorf(schema.At("lease_storage_domain_id"), "Unsuitable lease domain", "lease_storage_domain_id is %s, but must be an active data domain in the data center of cluster %q.", id.Get(), q.cluster.Name)
	}
	return err
}

// hosts asks only what no load can change: whether a host is in the cluster, and large enough when empty.
func (q *inquiry) hosts(ctx context.Context) error {
	if q.cluster == nil || !q.Changed(slices.Concat(placement, []string{"cluster_id", "power_state", "memory", "cpu_sockets", "cpu_cores", "cpu_threads"})...) {
		return nil
	}
	all, err := q.engine.Hosts(ctx)
	if err != nil || len(all) == 0 {
		return err
	}
	for _, id := range q.Planned.HostIDs.Items() {
		if !slices.ContainsFunc(all, func(host client.Host) bool { return host.ID == id && host.Cluster.ID == q.cluster.ID }) {
			q.Errorf(schema.At("placement_policy_host_ids"), "Host not in the cluster", "placement_policy_host_ids holds %s, which is no host of cluster %q.", id, q.cluster.Name)
		}
	}
	if q.Planned.PowerState.Get() != up || q.HasError() {
		return nil
	}
	hosts := q.candidates(all)
	roomy := slices.DeleteFunc(slices.Clone(hosts), func(host client.Host) bool {
		return host.Memory > 0 && host.Memory/100*max(q.cluster.OverCommit, 100)+resources.MiB < q.goal.Memory.Get()
	})
	cores := q.goal.Sockets.Get() * q.goal.Cores.Get() // the scheduler leaves a VM's threads out
	const summary = "No host can run the VM"
	switch {
	case len(hosts) == 0:
		q.Errorf(schema.At("cluster_id"), summary, "No host that the VM may run on in cluster %q is up. Activate one, or choose another cluster or other hosts.", q.cluster.Name)
	case len(roomy) == 0:
		q.Errorf(schema.At("memory"), summary, "memory is %s, more than any host that the VM may run on in cluster %q has. Lower it.", resources.Bytes(q.goal.Memory.Get()), q.cluster.Name)
	case !slices.ContainsFunc(roomy, func(host client.Host) bool { return host.Cores == 0 || q.cluster.CoresOf(host) >= cores }):
		q.Errorf(schema.At("cpu_sockets"), summary, "cpu_sockets and cpu_cores come to %d cores, more than any host that the VM may run on in cluster %q has. Lower them.", cores, q.cluster.Name)
	}
	return nil
}

// candidates keeps the hosts that the VM may start on.
func (q *inquiry) candidates(all []client.Host) []client.Host {
	allowed := q.goal.HostIDs
	isPinned := q.goal.Affinity.Get() == pinned && len(allowed.Items()) > 0 && !allowed.HasUnknown()
	return slices.DeleteFunc(slices.Clone(all), func(host client.Host) bool {
		return host.Cluster.ID != q.cluster.ID || host.Status != "up" || isPinned && !slices.Contains(allowed.Items(), host.ID)
	})
}

func (q *inquiry) affinityGroups(ctx context.Context) error {
	if q.cluster == nil || !q.Changed("affinity_group_ids", "cluster_id") || len(q.Planned.AffinityGroupIDs.Items()) == 0 {
		return nil
	}
	groups, err := q.engine.AffinityGroups(ctx, q.cluster.ID)
	for _, id := range q.Planned.AffinityGroupIDs.Items() {
		if err == nil && !slices.ContainsFunc(groups, func(group client.AffinityGroup) bool { return group.ID == id }) {
			q.Errorf(schema.At("affinity_group_ids"), "Affinity group not in the cluster", "affinity_group_ids holds %s, which is no affinity group of cluster %q.", id, q.cluster.Name)
		}
	}
	return err
}

func (q *inquiry) cd(ctx context.Context) error {
	id := q.Planned.CDROMID.Get()
	if !q.Changed("cdrom_id") || !schema.IsUUID(id) {
		return nil
	}
	image, err := q.engine.Disk(ctx, id)
	if errors.Is(err, client.ErrNotFound) || err == nil && client.Value(image.ContentType) != "iso" {
		q.Errorf(schema.At("cdrom_id"), "Not an ISO image", "cdrom_id is %s, but this user sees no ISO disk with that id. The zvirt_disk data source gives the id for a name.", id)
	}
	return ignoreNotFound(err)
}
