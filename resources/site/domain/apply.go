package domain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

// hostLimit is how long a domain waits for a host to come up, as one does once it has its required networks.
const hostLimit = 2 * time.Minute

var errNoHost = errors.New("no host of its data center is up to do the work. Name one in host_id, or in depends_on")

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	hostID, err := e.worker(ctx, a.Planned)
	if err != nil {
		return err
	}
	a.State.MadeHere = schema.Known(!a.Planned.ImportExisting.Get())
	a.Done(attr.ISCSI, attr.FormatOnDestroy)
	if err := a.Made(e.add(ctx, a, hostID)); err != nil {
		return err
	}
	return lifecycle.Blame(attr.State, e.turn(ctx, a.State, a.Planned.State.Get()))
}

// add gives the engine a domain that is not attached yet.
func (e engine) add(ctx context.Context, a *lifecycle.Apply[model], hostID string) (string, error) {
	luns, at := a.Planned.luns()
	request := toEngine(a.Planned)
	request.Type, request.Host, request.Storage = "data", &client.Ref{ID: hostID}, new(a.Config.storage(luns.Items()))
	seen, err := e.reach(ctx, a.Config, hostID, luns.Items())
	switch {
	case err != nil:
		return "", lifecycle.Blame(at, err)
	case !a.Planned.ImportExisting.Get():
		if err := refuseUsed(seen); err != nil {
			return "", lifecycle.Blame(at, err)
		}
		id, err := e.StorageDomains.Create(ctx, request)
		if errors.Is(err, site.ErrOccupied) {
			err = fmt.Errorf("%w, which was left untouched. Choose an empty one, or take it back with import_existing = true", err)
		}
		return id, err
	case len(seen) > 0:
		old, err := e.Hosts.DomainIn(ctx, hostID, seen[0].GroupID, a.Config.target())
		if err != nil {
			return "", lifecycle.Blame(attr.ImportExisting, lifecycle.While("looking for a domain on LUN "+seen[0].ID, err))
		}
		request.ID, request.Import, request.Storage.LUNs = old.ID, true, nil
	}
	return e.StorageDomains.TakeBack(ctx, request)
}

// reach returns some LUNs as a host sees them.
func (e engine) reach(ctx context.Context, config model, hostID string, ids []string) (luns []site.LUN, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	if target := config.target(); target != nil {
		if err := e.Hosts.LogIn(ctx, hostID, *target); err != nil {
			return nil, lifecycle.While("logging in to "+target.Name, err)
		}
	}
	all, err := e.Hosts.LUNs(ctx, hostID)
	for _, id := range ids {
		lun, err := client.First(all, err, func(lun site.LUN) bool { return lun.ID == id })
		if errors.Is(err, client.ErrNotFound) {
			return nil, fmt.Errorf("the host does not see LUN %s. Check its id, and that the array presents it to the hosts", id)
		} else if err != nil {
			return nil, err
		}
		luns = append(luns, *lun)
	}
	return luns, nil
}

// refuseUsed finds the uses that the engine knows of. A host refuses any other, since it is never told to overwrite.
func refuseUsed(luns []site.LUN) error {
	for _, lun := range luns {
		switch {
		case lun.DomainID != "":
			return fmt.Errorf("LUN %s is a part of storage domain %s. Choose a free one", lun.ID, lun.DomainID)
		case lun.DiskID != "":
			return fmt.Errorf("LUN %s is disk %s. Choose a free one", lun.ID, lun.DiskID)
		case lun.GroupID != "":
			return fmt.Errorf("LUN %s holds a volume group, which was left untouched. "+
				"Choose a free one, or take back its domain with import_existing = true", lun.ID)
		}
	}
	return nil
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	a.Done(attr.FormatOnDestroy)
	goesActive := a.Planned.State.Get() == site.DomainActive
	// Only an active domain can be edited, and only one in maintenance mounted anew.
	steps := []func() error{
		func() error { return edit(ctx, e, a) },
		func() error { return lifecycle.Blame(attr.State, e.turn(ctx, a.Prior, a.Planned.State.Get())) },
		func() error { return remount(ctx, e, a) },
	}
	if goesActive {
		slices.Reverse(steps)
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func edit(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	id := a.Prior.ID.Get()
	if a.Changed(settings) {
		if err := e.StorageDomains.Update(ctx, id, toEngine(a.Delta())); err != nil {
			return err
		}
	}
	before, _ := a.Prior.luns()
	after, at := a.Planned.luns()
	added := without(after.Items(), before.Items())
	if len(added) == 0 {
		return nil
	}
	hostID, err := e.worker(ctx, a.Planned)
	if err != nil {
		return err
	}
	seen, err := e.reach(ctx, a.Config, hostID, added)
	if err := cmp.Or(err, refuseUsed(seen)); err != nil {
		return lifecycle.Blame(at, err)
	}
	return lifecycle.Blame(at, e.StorageDomains.Extend(ctx, id, hostID, a.Config.storage(added)))
}

func remount(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if !a.Changed(attr.NFSVersion, attr.MountOptions) {
		return nil
	}
	hostID, err := e.worker(ctx, a.Planned)
	if err != nil {
		return err
	}
	return e.StorageDomains.Remount(ctx, a.Prior.ID.Get(), hostID, a.Delta().mount())
}

// turn attaches a domain if need be, and gives it a status. The domains of a data center go one at a time.
func (e engine) turn(ctx context.Context, m model, wanted string) error {
	dataCenterID, id := m.DataCenterID.Get(), m.ID.Get()
	unlock, err := client.Lock[site.DataCenter](ctx, e.Hosts, dataCenterID)
	if err != nil {
		return err
	}
	defer unlock()
	status, err := e.StorageDomains.Settled(ctx, dataCenterID, id)
	if err == nil && status == site.DomainUnattached {
		if err := e.StorageDomains.Attach(ctx, dataCenterID, id); err != nil {
			return lifecycle.While("attaching it", err)
		}
		status, err = e.StorageDomains.Settled(ctx, dataCenterID, id)
	}
	switch {
	case err != nil || status == wanted:
		return err
	case wanted == site.DomainActive:
		return lifecycle.While("activating it", e.StorageDomains.Activate(ctx, dataCenterID, id, status))
	default:
		return lifecycle.While("putting it into maintenance", e.StorageDomains.Deactivate(ctx, dataCenterID, id, status))
	}
}

// worker returns a host of the domain's data center that is up: that of host_id, if it is one.
func (e engine) worker(ctx context.Context, m model) (id string, err error) {
	var mayComeUp bool
	find := func() error {
		e.ForgetCache()
		dataCenterOf, err := e.Clusters.DataCenterOf(ctx)
		hosts, hostsErr := e.Hosts.List(ctx)
		for _, host := range lookup.Where(hosts, func(h site.Host) bool { return dataCenterOf[h.Cluster.ID] == m.DataCenterID.Get() }) {
			if host.Status == site.HostUp && (id == "" || host.ID == m.HostID.Get()) {
				id = host.ID
			}
			mayComeUp = mayComeUp || host.Status != site.HostMaintenance
		}
		if id == "" {
			return cmp.Or(err, hostsErr, errNoHost)
		}
		return nil
	}
	if err = find(); errors.Is(err, errNoHost) && mayComeUp {
		err = e.Insist(ctx, hostLimit, errNoHost, find)
	}
	return id, lifecycle.Blame(attr.HostID, err)
}
