package action

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/compute/power"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/port"
	"terraform-provider-zvirt/schema"
)

// restartLimit bounds the start after a restore, which is tried even if the action's own time is up.
const restartLimit = 10 * time.Minute

type restoreRequest struct {
	Target
	SnapshotID, Description, ShutdownTimeout schema.String
	DropLater                                schema.Bool
	KeepDisks, EraseDisks                    schema.Set[string]
}

var restoreSchema = schema.Declare("Takes a VM back to a snapshot: its disks, settings and NICs, without its memory. "+
	"A running VM is shut down and started again. The plan says what is lost, and no later snapshot or newer disk goes unless "+
	"it is allowed here. The next plan shows the settings that then differ from the manifest.", func(r *restoreRequest) schema.Fields {
	const newer = "The aliases or ids of attached disks that the snapshot lacks, "
	return append(r.attributes(),
		schema.Attr(&r.SnapshotID, "snapshot_id", "The snapshot. Give this or `snapshot_description`.", schema.UUID),
		schema.Attr(&r.Description, "snapshot_description", "Picks the VM's newest snapshot with this description.", schema.Text),
		schema.Attr(&r.DropLater, "drop_later_snapshots", "Whether the engine may delete the snapshots that were taken later. "+
			"If unset, any such snapshot stops the restore."),
		schema.Attr(&r.KeepDisks, "keep_disks", newer+"which stay as they are now."),
		schema.Attr(&r.EraseDisks, "erase_disks", newer+"which the engine may delete. A disk that neither list names stops the restore."),
		schema.Attr(&r.ShutdownTimeout, "shutdown_timeout", "How long the guest gets to shut down, 5 minutes if unset. "+
			"Its power is never cut.", schema.Duration))
})

var restoreAttr = restoreSchema.Fields

// Restore is the action zvirt_vm_restore.
var Restore = &lifecycle.Action[restoreRequest, engine]{
	Name: "zvirt_vm_restore", Verb: "restore", Doing: "Restoring", Noun: "VM", Schema: restoreSchema,
	Validate: validateRestore, Check: checkRestore,
	Invoke: func(ctx context.Context, e engine, config restoreRequest, progress func(string)) error {
		return config.with(ctx, e, func(limited context.Context, vm *compute.VM) error {
			return port.Keep(ctx, e.Ports, vm.ID, progress, func(ports port.Kept) error {
				r := restorer{e, config, progress, ports}
				if vm.Status.IsOff() {
					return r.restore(limited, vm)
				}
				return r.restoreRunning(limited, ctx, vm)
			})
		})
	},
}

type restorer struct {
	engine
	restoreRequest
	progress func(string)
	ports    port.Kept
}

// restoreRunning starts the VM again whether or not the restore has worked. untimed outlives the action's timeout.
func (r restorer) restoreRunning(ctx, untimed context.Context, vm *compute.VM) error {
	patient, cancel := context.WithTimeout(untimed, r.shutdownLimit()+restartLimit)
	defer cancel()
	if err := r.shutDown(ctx, patient, vm); err != nil {
		return err
	}
	err := r.VMs.AwaitRewrite(patient, vm)
	if err == nil {
		err = r.restore(ctx, vm)
	}
	starting, cancel := context.WithTimeout(untimed, restartLimit)
	defer cancel()
	r.progress("Starting VM " + client.Value(vm.Name))
	// The restore has deleted the ports, and the start drops their addresses. A failure shows in the repair at the end.
	putBack := func() { _ = r.ports.PutBack(starting) }
	putBack()
	if startErr := r.VMs.Start(starting, vm.ID, false, putBack); startErr != nil {
		return errors.Join(err, lifecycle.While("it is off, since starting it failed", startErr))
	}
	return lifecycle.While("it is running again, but the restore failed", err)
}

func (r restorer) shutdownLimit() time.Duration {
	return schema.DurationOf(r.ShutdownTimeout, power.DefaultShutdownTimeout)
}

// shutDown waits with patient, since giving up at the action's timeout would leave the VM to go off unseen.
func (r restorer) shutDown(ctx, patient context.Context, vm *compute.VM) error {
	mayStop := func(ctx context.Context) error {
		now, err := r.VMs.Idle(ctx, vm.ID, nil)
		if err == nil && now.Status != compute.VMUp {
			return fmt.Errorf("it is %s, so its guest cannot be asked to shut down. Resume or stop it first", now.Status)
		} else if err == nil {
			_, err = r.survey(ctx, r.engine)
		}
		return err
	}
	if err := mayStop(ctx); err != nil {
		return lifecycle.While("it was left untouched", err)
	}
	r.progress("Shutting VM " + client.Value(vm.Name) + " down")
	if err := r.VMs.AskShutdown(patient, vm.ID, power.NewInterimStop(), mayStop); err != nil {
		return lifecycle.While("asking it to shut down", err)
	}
	since := r.Now()
	now, err := r.VMs.Watch(patient, vm.ID, "the VM to stop", func(now *compute.VM) (bool, error) {
		return now.Status == compute.VMDown || r.Since(since) > r.shutdownLimit(), nil
	})
	if err == nil && now.Status != compute.VMDown {
		return lifecycle.Blame(restoreAttr.ShutdownTimeout, fmt.Errorf("its guest did not shut down within %s, and was left running, "+
			"though it may yet go down. Raise shutdown_timeout, or stop the VM first", r.shutdownLimit()))
	}
	return err
}

// restore is for a VM that is off. before is the VM as the action found it.
func (r restorer) restore(ctx context.Context, before *compute.VM) error {
	plan, err := r.survey(ctx, r.engine)
	if err == nil && len(plan.later) > 0 && len(plan.kept)+len(plan.erased) > 0 {
		plan, err = r.dropLater(ctx, plan)
	}
	if err != nil {
		return err
	}
	isStillSo := func(ctx context.Context) error {
		now, err := r.survey(ctx, r.engine)
		sameImage := func(a, b storage.Disk) bool { return a.ImageID == b.ImageID }
		if err == nil && (now.snapshot.ID != plan.snapshot.ID || len(now.later) != len(plan.later) ||
			!slices.EqualFunc(now.kept, plan.kept, sameImage)) {
			return errors.New("its disks or snapshots have changed meanwhile. Invoke the action again")
		}
		return err
	}
	name := client.Value(before.Name)
	r.progress(fmt.Sprintf("Taking VM %s back to its %s", name, describe([]compute.Snapshot{plan.snapshot})))
	if err := r.Snapshots.Restore(ctx, before.ID, plan.snapshot.ID, plan.kept, isStillSo); err != nil {
		return err
	}
	if _, err := r.VMs.Idle(ctx, before.ID, nil); err != nil {
		return err
	}
	r.progress("VM " + name + " is restored")
	return lifecycle.While("putting back what a snapshot does not keep", r.VMs.Mend(ctx, before.ID, before.Settings, true))
}

// dropLater goes ahead of the engine, which deletes a newer disk twice if a later snapshot holds it, and
// then leaves the VM locked for good.
func (r restorer) dropLater(ctx context.Context, plan restoration) (restoration, error) {
	for _, later := range slices.Backward(plan.later) {
		r.progress("Deleting " + describe([]compute.Snapshot{later}))
		if err := r.Snapshots.Delete(ctx, plan.vm.ID, later.ID); err != nil {
			return plan, err
		}
	}
	return r.survey(ctx, r.engine)
}
