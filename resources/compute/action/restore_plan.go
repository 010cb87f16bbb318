package action

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// restoration is what a restore would do to a VM as it is now.
type restoration struct {
	vm       *compute.VM
	snapshot compute.Snapshot
	// later are the snapshots that go, and erased and kept the disks that the snapshot lacks.
	later        []compute.Snapshot
	erased, kept []storage.Disk
}

// refusedRestore is why a request cannot be carried out as it stands.
type refusedRestore struct {
	error
	at schema.Location
}

func refuse(at schema.Location, format string, args ...any) error {
	return refusedRestore{lifecycle.Blame(at, fmt.Errorf(format, args...)), at}
}

func (r refusedRestore) Unwrap() error { return r.error }

// survey fails with a refusedRestore wherever the restore would take more than the request allows.
func (r restoreRequest) survey(ctx context.Context, e engine) (plan restoration, err error) {
	if plan.vm, err = e.VMs.Get(ctx, r.VMID.Get(), compute.VMParts{Hardware: true}); err != nil {
		return plan, err
	}
	snapshots, err := e.Snapshots.List(ctx, plan.vm.ID)
	if err != nil {
		return plan, err
	}
	if slices.ContainsFunc(snapshots, compute.Snapshot.IsInPreview) {
		return plan, refuse(restoreAttr.VMID, "%w", compute.ErrInPreview)
	}
	snapshots = slices.DeleteFunc(snapshots, func(s compute.Snapshot) bool { return !s.IsRegular() })
	chosen := r.choose(snapshots)
	if chosen < 0 {
		return plan, refuse(restoreSchema.NotNull(r).Only(restoreAttr.SnapshotID, restoreAttr.Description)[0],
			"it has no such snapshot. It has: [%s]", describe(snapshots))
	}
	plan.snapshot, plan.later = snapshots[chosen], snapshots[chosen+1:]
	if len(plan.later) > 0 && !r.DropLater.Get() {
		return plan, refuse(restoreAttr.DropLater, "the engine would delete the later %s. To allow that, set drop_later_snapshots = true",
			describe(plan.later))
	}
	held, err := e.Snapshots.Disks(ctx, plan.vm.ID, plan.snapshot.ID)
	if err != nil {
		return plan, err
	}
	return plan, r.sortDisks(&plan, held)
}

// choose returns the index of the newest snapshot that the request names, or -1.
func (r restoreRequest) choose(snapshots []compute.Snapshot) int {
	for i, each := range slices.Backward(snapshots) {
		if each.ID == r.SnapshotID.Get() || schema.Known(strings.TrimSuffix(each.Description, seriesMark)) == r.Description {
			return i
		}
	}
	return -1
}

// sortDisks wants the request's word on each disk that the snapshot lacks.
func (r restoreRequest) sortDisks(plan *restoration, held []storage.Disk) error {
	var lacking, unnamed []storage.Disk
	for _, attached := range plan.vm.Attachments.All() {
		disk := client.Value(attached.Disk)
		isHeld := slices.ContainsFunc(held, func(other storage.Disk) bool { return other.ID == attached.ID })
		if disk.ID = attached.ID; !isHeld && !disk.IsLUN() && !client.Value(disk.Shareable) {
			lacking = append(lacking, disk)
		}
	}
	for _, disk := range lacking {
		alias := client.Value(disk.Alias)
		isOnlyOne := !slices.ContainsFunc(lacking, func(other storage.Disk) bool {
			return other.ID != disk.ID && client.Value(other.Alias) == alias
		})
		names := func(name string) bool { return strings.EqualFold(name, disk.ID) || name == alias && isOnlyOne }
		switch keeps, erases := slices.ContainsFunc(r.KeepDisks.Items(), names), slices.ContainsFunc(r.EraseDisks.Items(), names); {
		case keeps == erases:
			unnamed = append(unnamed, disk)
		case keeps:
			plan.kept = append(plan.kept, disk)
		default:
			plan.erased = append(plan.erased, disk)
		}
	}
	if len(unnamed) > 0 {
		return refuse(restoreAttr.KeepDisks, "the snapshot lacks %s, which the engine would erase. "+
			"Name each such disk in either keep_disks or erase_disks: by id, or by an alias that only one of them has",
			describeDisks(unnamed))
	}
	return nil
}

func describeDisks(disks []storage.Disk) string {
	var labels []string
	for _, disk := range disks {
		labels = append(labels, fmt.Sprintf("disk %q (%s)", client.Value(disk.Alias), disk.ID))
	}
	return schema.Join(labels)
}

// losses says what the restore destroys, as it reads after "loses".
func (r restoration) losses() string {
	lost := []string{"all that was written to its disks since, and the changes to its settings and NICs"}
	if len(r.later) > 0 {
		lost = append(lost, "the later "+describe(r.later))
	}
	if len(r.erased) > 0 {
		lost = append(lost, "the whole of "+describeDisks(r.erased))
	}
	return strings.Join(lost, "; ")
}

func validateRestore(config restoreRequest, d *schema.Diagnostics) {
	if config.SnapshotID.IsNull() && config.Description.IsNull() || config.SnapshotID.IsKnown() && config.Description.IsKnown() {
		d.Errorf(restoreAttr.SnapshotID, "Give either snapshot_id or snapshot_description", "Exactly one of the two must be set.")
	}
}

func checkRestore(ctx context.Context, e engine, config restoreRequest, d *schema.Diagnostics) error {
	if len(restoreSchema.Unknown(config)) > 0 {
		d.Warnf(nil, "Data will be destroyed", "A VM goes back to a snapshot, and loses all that was written to its disks since. "+
			"If it runs, it is shut down for that. The rest is not known until apply, which deletes later snapshots only with "+
			"drop_later_snapshots, and no disk that erase_disks does not name.")
		return nil
	}
	plan, err := config.survey(ctx, e)
	if refused, ok := errors.AsType[refusedRestore](err); ok {
		d.Errorf(refused.at, "The VM cannot be restored", "VM %q stays as it is: %v.", client.Value(plan.vm.Name), err)
		return nil
	} else if err != nil {
		return err
	}
	cycle := ""
	if !plan.vm.Status.IsOff() {
		cycle = " It is shut down for that, and started again."
	}
	d.Warnf(nil, "Data will be destroyed", "VM %q goes back to its %s. It loses %s.%s", client.Value(plan.vm.Name),
		describe([]compute.Snapshot{plan.snapshot}), plan.losses(), cycle)
	return nil
}
