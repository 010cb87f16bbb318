package snapshot

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/resources/recycle"
)

// Listing is list "zvirt_snapshot".
var Listing = named.Listing(Resource, "snapshots", "Lists snapshots, by their descriptions. "+
	"It leaves out those that the engine takes for itself, and those of VMs in a pool or in the recycle bin.",
	func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
		vms, err := e.VMs.List(ctx)
		if err != nil {
			return nil, err
		}
		vms = lookup.Where(vms, func(vm compute.VM) bool { return vm.Pool == nil && !recycle.Holds(client.Value(vm.Name)) })
		parents := lookup.Candidates(vms, func(vm compute.VM) lookup.Candidate { return lookup.Candidate{ID: vm.ID} })
		return named.Parts(parents, func(vm lookup.Candidate) ([]lookup.Candidate, error) {
			snapshots, err := e.Snapshots.List(ctx, vm.ID)
			return lookup.Candidates(lookup.Where(snapshots, compute.Snapshot.IsRegular), candidate), err
		})
	})
