package diskprofile

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// qosName marks the QoS that is the profile's own. No other is ever changed or deleted.
func qosName(m Model) string { return "profile-" + m.ID.Get() }

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	if err := a.Made(engine.CreateDiskProfile(ctx, toEngine(a.Planned))); err != nil {
		return err
	}
	if a.Done("name", "description"); a.Planned.IOTune.IsNull() {
		return nil
	}
	return setLimits(ctx, engine, a.State, a.Planned.IOTune.Get())
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	if a.Changed("name", "description") {
		if err := engine.UpdateDiskProfile(ctx, a.Prior.ID.Get(), toEngine(a.Delta())); err != nil {
			return err
		}
		a.Done("name", "description")
	}
	switch {
	case !a.Changed("iotune"):
		return nil
	case a.Planned.IOTune.IsKnown():
		return setLimits(ctx, engine, a.Prior, a.Planned.IOTune.Get())
	}
	if err := deleteOwnQoS(ctx, engine, a.Prior); err != nil {
		return err
	}
	return resources.While("lifting its limits", engine.UpdateDiskProfile(ctx, a.Prior.ID.Get(), client.DiskProfile{QoS: &client.Ref{}}))
}

func setLimits(ctx context.Context, engine *resources.Engine, m Model, limits Limits) error {
	qos := client.StorageQoS{Name: qosName(m)}
	linkLimits(resources.ToEngine, &limits, &qos)
	dataCenter, err := dataCenterOf(ctx, engine, m)
	if err == nil {
		qos.ID, err = engine.SetStorageQoS(ctx, dataCenter, qos)
	}
	if err == nil {
		err = engine.UpdateDiskProfile(ctx, m.ID.Get(), client.DiskProfile{QoS: &client.Ref{ID: qos.ID}})
	}
	return resources.Blame(schema.At("iotune"), resources.While("setting its limits", err))
}

func deleteOwnQoS(ctx context.Context, engine *resources.Engine, m Model) error {
	dataCenter, err := dataCenterOf(ctx, engine, m)
	if err == nil {
		err = engine.DeleteStorageQoS(ctx, dataCenter, qosName(m))
	}
	if errors.Is(err, errDetached) {
		return nil
	}
	return resources.While("deleting its limits", err)
}

// remove deletes the QoS first, since nothing would lead to it once the profile is gone. A profile that stays gets its limits back.
func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	if err := refuseInUse(ctx, engine, a.Prior); err != nil {
		return err
	}
	if err := deleteOwnQoS(ctx, engine, a.Prior); err != nil {
		return err
	}
	err := engine.DeleteDiskProfile(ctx, a.Prior.ID.Get())
	if err == nil || a.Prior.IOTune.IsNull() {
		return err
	}
	ctx, cancel := a.Recovery()
	defer cancel()
	if profile, unread := engine.DiskProfile(ctx, a.Prior.ID.Get()); unread != nil || profile.QoS.RefID() != "" {
		return err
	}
	if lost := setLimits(ctx, engine, a.Prior, a.Prior.IOTune.Get()); lost != nil {
		return fmt.Errorf("%w; it is now without limits, after a failure in %s", err, lost.Error())
	}
	return err
}

// refuseInUse forestalls the engine's own refusal, which would come after the disks had lost their limits.
func refuseInUse(ctx context.Context, engine *resources.Engine, m Model) error {
	disks, err := engine.Disks(ctx)
	if disks = slices.DeleteFunc(disks, func(d client.Disk) bool { return d.Profile.RefID() != m.ID.Get() }); len(disks) > 0 {
		return fmt.Errorf("disk %q (%s) still has it (disks in all: %d). Give them another disk_profile_id first; removing that line keeps the present one",
			client.Value(disks[0].Alias), disks[0].ID, len(disks))
	}
	return resources.While("looking for its disks", err)
}
