package domain

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/site/vacancy"
)

func (e engine) emptiness() vacancy.Rule {
	return vacancy.Rule{Noun: "storage domain", Occupants: e.occupants}
}

func (e engine) occupants(ctx context.Context, id string) ([]lifecycle.User, error) {
	content, err := e.StorageDomains.Content(ctx, id)
	if errors.Is(err, client.ErrNotFound) { // a list can trip over an object that goes just then
		if _, err := e.StorageDomains.Settings(ctx, id); err != nil {
			return nil, err
		}
		return nil, errors.New("the engine did not list it. Try again")
	} else if err != nil {
		return nil, err
	}
	occupants := vacancy.Of(content.VMs)
	for _, template := range content.Templates {
		occupants = append(occupants, lifecycle.UserCalled("template", template.Name, template.ID, ""))
	}
	disks, err := e.StorageDomains.LooseDisks(ctx, content)
	for _, disk := range disks {
		occupants = append(occupants, lifecycle.UserCalled("disk", disk.Alias, disk.ID, ""))
	}
	return occupants, err
}

func (m model) asksToFormat() bool {
	return m.FormatOnDestroy.Get() && m.MadeHere.Get() && !m.ImportExisting.Get()
}

// isNeverFinished tells a domain whose creation failed. Left on its storage, it would be in the way of the next try.
func isNeverFinished(a *lifecycle.Apply[model]) bool { return a.HalfMade && a.Prior.MadeHere.Get() }

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	id := a.Prior.ID.Get()
	now, err := e.StorageDomains.Settings(ctx, id)
	if err != nil {
		return client.UnlessGone(err)
	}
	if dataCenterID := now.DataCenterID(); dataCenterID != "" && dataCenterID != a.Prior.DataCenterID.Get() {
		return fmt.Errorf("it has been attached to data center %s since the plan, so it was kept", dataCenterID)
	}
	if err := e.emptiness().Holds(id)(ctx); err != nil {
		return err
	}
	hostID, err := e.worker(ctx, a.Prior)
	if err != nil {
		return err
	}
	if isNeverFinished(a) {
		_ = e.turn(ctx, a.Prior, site.DomainActive) // to see that it is empty; otherwise it is not erased
	}
	unlock, err := client.Lock[site.DataCenter](ctx, e.Hosts, a.Prior.DataCenterID.Get())
	if err != nil {
		return err
	}
	defer unlock()
	status, err := e.StorageDomains.Settled(ctx, a.Prior.DataCenterID.Get(), id)
	if err != nil {
		return err
	}
	format, err := mayFormat(ctx, e, a, status)
	if err == nil && status != site.DomainUnattached {
		err = detach(ctx, e, a, status)
	}
	if err != nil {
		return err
	}
	return e.StorageDomains.Forget(ctx, id, hostID, format)
}

// mayFormat allows it only for storage that is seen to hold nothing, not even what the engine has forgotten.
func mayFormat(ctx context.Context, e engine, a *lifecycle.Apply[model], status string) (bool, error) {
	if !isNeverFinished(a) && !a.Prior.asksToFormat() {
		return false, nil
	}
	reason := "it was not active, so that what lies on it could not be seen"
	if status == site.DomainActive {
		content, err := e.StorageDomains.Unregistered(ctx, a.Prior.ID.Get())
		if err != nil || len(content.VMs)+len(content.Templates)+len(content.Disks) == 0 {
			return true, lifecycle.While("looking for unregistered VMs and disks", err)
		}
		reason = "it holds VMs, templates or disks that are not registered in the engine"
	}
	a.Warnf(nil, "Storage not erased", "Storage domain %q was not formatted, because %s.", a.Prior.Name.Get(), reason)
	return false, nil
}

func detach(ctx context.Context, e engine, a *lifecycle.Apply[model], status string) error {
	dataCenterID, id := a.Prior.DataCenterID.Get(), a.Prior.ID.Get()
	if status != site.DomainMaintenance {
		if err := e.StorageDomains.Deactivate(ctx, dataCenterID, id, status); err != nil {
			return lifecycle.While("putting it into maintenance", err)
		}
	}
	// Nothing can be put on it any more, so this look is the one that counts.
	isEmpty := e.emptiness().Holds(id)
	err := isEmpty(ctx)
	if err == nil {
		err = lifecycle.While("detaching it", e.StorageDomains.Detach(ctx, dataCenterID, id, isEmpty))
	}
	if err == nil || status != site.DomainActive {
		return err
	}
	ctx, cancel := a.Recovery()
	defer cancel()
	now, restoring := e.StorageDomains.Settled(ctx, dataCenterID, id)
	if now == site.DomainMaintenance {
		restoring = e.StorageDomains.Activate(ctx, dataCenterID, id, now)
	}
	return errors.Join(err, lifecycle.While("activating it again", restoring))
}
