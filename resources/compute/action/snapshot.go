package action

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/compute/snapshot"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// seriesMark ends the description of a snapshot that keep_last may delete. The text is released.
const seriesMark = " [terraform-keep-last]"

type snapshotRequest struct {
	Target
	Description schema.String
	Memory      schema.Bool
	KeepLast    schema.Int
}

var snapshotSchema = schema.Declare("Takes a snapshot of a VM each time it runs, such as before an update. "+
	"Unlike a `zvirt_snapshot`, it is not in state, and stays until someone or `keep_last` deletes it.",
	func(s *snapshotRequest) schema.Fields {
		return append(s.attributes(),
			schema.Attr(&s.Description, "description", "What the snapshot is called, which need not be unique.", snapshot.Description),
			schema.Attr(&s.Memory, "persist_memorystate", snapshot.MemoryDoc+" False if unset."),
			schema.Attr(&s.KeepLast, "keep_last", "How many snapshots of this description to keep. Once the new one is ready, the "+
				"oldest are deleted. Only those taken with `keep_last` count, and their descriptions end in "+
				"`"+strings.TrimSpace(seriesMark)+
				"`. So keep the description the same from run to run; the engine records the date.", schema.Between(1, 100)))
	})

// Snapshot is the action zvirt_vm_snapshot.
var Snapshot = &lifecycle.Action[snapshotRequest, engine]{
	Name: "zvirt_vm_snapshot", Verb: "snapshot", Doing: "Snapshotting", Noun: "VM", Schema: snapshotSchema,
	Check: warnOfPruning,
	Invoke: func(ctx context.Context, e engine, config snapshotRequest, progress func(string)) error {
		return config.with(ctx, e, func(ctx context.Context, vm *compute.VM) error {
			progress(fmt.Sprintf("Taking snapshot %q of VM %s", config.Description.Get(), client.Value(vm.Name)))
			id, err := e.Snapshots.Create(ctx, vm.ID, compute.Snapshot{Description: config.stored(), Memory: config.Memory.Get()})
			if err == nil {
				err = e.Created(ctx, e.Snapshots.Await(ctx, vm.ID, id))
			}
			if err != nil {
				return err
			}
			progress("Snapshot " + id + " is ready")
			return lifecycle.While("the new snapshot is ready, but deleting an old one failed", prune(ctx, e, config, progress))
		})
	},
}

// stored is the description as the engine gets it.
func (s snapshotRequest) stored() string {
	if s.KeepLast.IsKnown() {
		return s.Description.Get() + seriesMark
	}
	return s.Description.Get()
}

// surplus returns the snapshots of the series that are older than the newest kept.
func (s snapshotRequest) surplus(ctx context.Context, e engine, kept int64) ([]compute.Snapshot, error) {
	if !s.KeepLast.IsKnown() || !s.VMID.IsKnown() || !s.Description.IsKnown() {
		return nil, nil
	}
	series, err := e.Snapshots.List(ctx, s.VMID.Get())
	series = slices.DeleteFunc(series, func(found compute.Snapshot) bool { return !found.IsRegular() || found.Description != s.stored() })
	return series[:max(len(series)-int(kept), 0)], err
}

func warnOfPruning(ctx context.Context, e engine, config snapshotRequest, d *schema.Diagnostics) error {
	surplus, err := config.surplus(ctx, e, config.KeepLast.Get()-1)
	if len(surplus) > 0 {
		d.Warnf(snapshotSchema.Fields.KeepLast, "Old snapshots will be deleted", "Once the new snapshot is ready, keep_last deletes %s.",
			describe(surplus))
	}
	return err
}

func prune(ctx context.Context, e engine, config snapshotRequest, progress func(string)) error {
	surplus, err := config.surplus(ctx, e, config.KeepLast.Get())
	for _, old := range surplus {
		progress("Deleting " + describe([]compute.Snapshot{old}))
		if err := e.Snapshots.Delete(ctx, config.VMID.Get(), old.ID); err != nil {
			return err
		}
	}
	return err
}

func describe(snapshots []compute.Snapshot) string {
	var labels []string
	for _, each := range snapshots {
		labels = append(labels, fmt.Sprintf("snapshot %q of %s", strings.TrimSuffix(each.Description, seriesMark), each.Date))
	}
	return lifecycle.Few(labels)
}
