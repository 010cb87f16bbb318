package action

import (
	"context"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/compute/snapshot"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

type snapshotRequest struct {
	Target
	Description schema.String
	Memory      schema.Bool
}

// Snapshot is the action zvirt_vm_snapshot.
var Snapshot = &lifecycle.Action[snapshotRequest, engine]{
	Name: "zvirt_vm_snapshot", Verb: "snapshot", Doing: "Snapshotting", Noun: "VM",
	Schema: schema.Declare("Takes a snapshot of a VM each time it runs, such as before an update. "+
		"Unlike a `zvirt_snapshot`, it is not in state and stays until someone deletes it.",
		func(s *snapshotRequest) schema.Fields {
			return append(s.attributes(),
				schema.Attr(&s.Description, "description", "What the snapshot is called, which need not be unique.", snapshot.Description),
				schema.Attr(&s.Memory, "persist_memorystate", snapshot.MemoryDoc+" False if unset."))
		}),
	Invoke: func(ctx context.Context, e engine, config snapshotRequest, progress func(string)) error {
		return config.with(ctx, e, func(ctx context.Context, vm *compute.VM) error {
			progress(fmt.Sprintf("Taking snapshot %q of VM %s", config.Description.Get(), client.Value(vm.Name)))
			id, err := e.Snapshots.Create(ctx, vm.ID, compute.Snapshot{Description: config.Description.Get(), Memory: config.Memory.Get()})
			if err == nil {
				err = e.Created(ctx, e.Snapshots.Await(ctx, vm.ID, id))
			}
			if err == nil {
				progress("Snapshot " + id + " is ready")
			}
			return err
		})
	},
}
