package profile

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
)

// qosName marks the QoS that is the profile's own. No other is ever changed or deleted.
func qosName(m model) string { return storage.OwnQoSPrefix + m.ID.Get() }

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if err := a.Made(e.DiskProfiles.Create(ctx, toEngine(a.Planned))); err != nil {
		return err
	}
	if a.Done(attr.Name, attr.Description); a.Planned.IOTune.IsNull() {
		return nil
	}
	return setLimits(ctx, e, a.State, a.Planned.IOTune.Get())
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if a.Changed(attr.Name, attr.Description) {
		if err := e.DiskProfiles.Update(ctx, a.Prior.ID.Get(), toEngine(a.Delta())); err != nil {
			return err
		}
		a.Done(attr.Name, attr.Description)
	}
	switch {
	case !a.Changed(attr.IOTune):
		return nil
	case a.Planned.IOTune.IsKnown():
		return setLimits(ctx, e, a.Prior, a.Planned.IOTune.Get())
	}
	if err := deleteOwnQoS(ctx, e, a.Prior); err != nil {
		return err
	}
	return lifecycle.While("lifting its limits", e.DiskProfiles.Update(ctx, a.Prior.ID.Get(), storage.DiskProfile{QoS: &client.Ref{}}))
}

func setLimits(ctx context.Context, e engine, m model, limits Limits) error {
	qos := site.QoS{Name: new(qosName(m)), Type: new(site.StorageQoS)}
	linkLimits(mapping.ToEngine, &limits, &qos)
	dataCenter, err := dataCenterOf(ctx, e, m)
	if err == nil {
		qos.ID, err = e.QoSs.Set(ctx, dataCenter, qos)
	}
	if err == nil {
		err = e.DiskProfiles.Update(ctx, m.ID.Get(), storage.DiskProfile{QoS: &client.Ref{ID: qos.ID}})
	}
	return lifecycle.Blame(attr.IOTune, lifecycle.While("setting its limits", err))
}

func deleteOwnQoS(ctx context.Context, e engine, m model) error {
	dataCenter, err := dataCenterOf(ctx, e, m)
	if err == nil {
		err = e.QoSs.DeleteNamed(ctx, dataCenter, site.StorageQoS, qosName(m))
	}
	if errors.Is(err, errDetached) {
		return nil
	}
	return lifecycle.While("deleting its limits", err)
}

// remove deletes the QoS first, since nothing would lead to it once the profile is gone. A profile that stays gets its limits back.
func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if err := vacate(ctx, e, a.Prior); err != nil {
		return err
	}
	if err := deleteOwnQoS(ctx, e, a.Prior); err != nil {
		return err
	}
	err := e.DiskProfiles.Delete(ctx, a.Prior.ID.Get())
	if err == nil || a.Prior.IOTune.IsNull() {
		return err
	}
	ctx, cancel := a.Recovery()
	defer cancel()
	if profile, unread := e.DiskProfiles.Get(ctx, a.Prior.ID.Get()); unread != nil || profile.QoS.RefID() != "" {
		return err
	}
	if lost := setLimits(ctx, e, a.Prior, a.Prior.IOTune.Get()); lost != nil {
		return fmt.Errorf("%w; it is now without limits, after a failure in %s", err, lost.Error())
	}
	return err
}
