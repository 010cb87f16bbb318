package snapshot

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/compute/power"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

func plan(p *lifecycle.Plan[model]) {
	if p.Operation == lifecycle.Replace && !p.Changed(attr.VMID) {
		p.Warnf(nil, "A point in time will be lost", "The engine cannot edit a snapshot. "+
			"This plan deletes %q, taken at %s, and takes one of the VM as it is now. "+
			"To keep the old one, undo the edit and add a second zvirt_snapshot.", p.Prior.Description.Get(), p.Prior.Date.Get())
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation != lifecycle.Create || !p.Planned.VMID.IsKnown() {
		return nil
	}
	vm, err := e.VMs.Get(ctx, p.Planned.VMID.Get(), compute.VMParts{Devices: p.Planned.Memory.Get()})
	switch {
	case errors.Is(err, client.ErrNotFound):
		p.Errorf(attr.VMID, "Unknown VM", "vm_id is %s, but this user sees no such VM. "+
			"The zvirt_vm data source gives the id for a name.", p.Planned.VMID.Get())
		return nil
	case err != nil:
		return err
	case p.Planned.Memory.Get() && client.Value(vm.TPM) && !vm.Status.IsOff():
		outlook := e.Outlook(vm.ID, power.Stops.Get(e.Run, vm.ID))
		if outlook == schema.Stays && e.WillChange(vm.ID) { // it may lose its TPM
			outlook = schema.MayClear
		}
		p.Obstaclef(outlook, attr.Memory, "Memory cannot be saved", "VM %q has a TPM, with which the engine saves no memory. "+
			"Remove persist_memorystate.", client.Value(vm.Name))
	case vm.Status == compute.VMSuspended:
		p.Obstaclef(e.Outlook(vm.ID, power.Starts.Get(e.Run, vm.ID)), attr.VMID, "The VM is suspended",
			"The engine takes no snapshot of VM %q while it is suspended. Resume or stop it first.", client.Value(vm.Name))
	}
	if stateless, err := e.VMs.RunsStateless(ctx, vm); err != nil {
		return err
	} else if stateless {
		p.Obstaclef(e.Outlook(vm.ID, power.Stops.Get(e.Run, vm.ID)), attr.VMID, "The VM runs stateless",
			"The engine takes no snapshot of VM %q while it runs stateless. "+`Give it power_state = "down".`, client.Value(vm.Name))
	}
	existing, err := e.Snapshots.List(ctx, vm.ID)
	for _, twin := range existing {
		if twin.Description == p.Planned.Description.Get() && twin.ID != p.Predecessor {
			p.Warnf(attr.Description, "The VM has a snapshot of this description",
				"If an interrupted apply left it behind, import it as %s/%s. Otherwise this plan takes a second one.", vm.ID, twin.ID)
			break
		}
	}
	return err
}
