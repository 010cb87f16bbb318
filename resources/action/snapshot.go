package action

import (
	"context"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/snapshot"
	"terraform-provider-zvirt/schema"
)

type snapshotRequest struct {
	Target
	Description schema.String
	Memory      schema.Bool
}

// Snapshot is the action zvirt_vm_snapshot.
var Snapshot resources.Invoker = &resources.Operation[snapshotRequest]{
	Name: "zvirt_vm_snapshot", Verb: "snapshot", Doing: "Snapshotting", Noun: "VM",
	Schema: schema.Declare("Takes a snapshot of a VM each time it runs, such as before an update. Unlike a `zvirt_snapshot`, it is not in state and stays until someone deletes it.",
		func(s *snapshotRequest) []*schema.Attribute {
			return append(s.attributes(),
				schema.Attr(&s.Description, "description", "What the snapshot is called, which need not be unique.", snapshot.Description),
				schema.Attr(&s.Memory, "persist_memorystate", snapshot.MemoryDoc+" False if unset."))
		}),
	Invoke: func(ctx context.Context, engine *resources.Engine, config snapshotRequest, progress func(string)) error {
		return config.with(ctx, engine, func(ctx context.Context, vm *client.VM) error {
			progress(fmt.Sprintf("Taking snapshot %q of VM %s", config.Description.Get(), client.Value(vm.Name)))
			id, err := engine.CreateSnapshot(ctx, vm.ID, client.Snapshot{Description: config.Description.Get(), Memory: config.Memory.Get()})
			if err == nil {
				err = engine.Created(ctx, engine.AwaitSnapshot(ctx, vm.ID, id))
			}
			if err == nil {
				progress("Snapshot " + id + " is ready")
			}
			return err
		})
	},
}
