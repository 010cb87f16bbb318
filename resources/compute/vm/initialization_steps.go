package vm

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

var errPasswordStuck = errors.New("the engine keeps the old password until it has applied the VM's pending changes. " +
	"Start the VM and shut it down once, and apply again")

// initializer stores what the guest is told at its first boot.
type initializer struct{ *job }

// initialize stores the planned changes, and the manifest's password if the engine has dropped it.
func (j initializer) initialize(ctx context.Context) error {
	path := schema.At(attr.Initialization)
	prior, planned := j.State.Initialization.Get(), j.Planned.Initialization.Get()
	stored, hasPassword := j.vm.Initialization, j.vm.HasPassword()

	removed := j.Planned.Initialization.IsNull() && j.Owns(path)
	if j.Planned.Initialization.IsNull() && !removed {
		planned = prior // it was only found, and stays as it is
	}
	goal, password := j.mergedInitialization(client.Value(stored), prior, planned), j.Config.password().Get()
	newPassword := prior.Password != planned.Password || prior.PasswordVersion != planned.PasswordVersion ||
		j.State.Initialization.IsNull() && password != ""
	if password != "" && (newPassword || !hasPassword) {
		goal.Password = &password
	}

	emptied, dropsPassword := removed && goal.IsBlank(), hasPassword && (removed || newPassword)
	if j.hasStaged() && dropsPassword { // the block cannot be removed now, but its password can be overwritten
		goal.Password = &password
	} else if !j.hasStaged() && stored != nil && (emptied || dropsPassword) {
		// Only removing the whole block removes a stored password, and nothing else makes room for a new one.
		if err := j.storeInitialization(ctx, compute.Initialization{}); err != nil {
			return err
		}
		if newPassword && j.vm.HasPassword() {
			return lifecycle.Blame(path, errPasswordStuck)
		}
	}
	stored = j.vm.Initialization
	if (!emptied || !client.Value(stored).IsBlank()) && (goal.Password != nil || !goal.IsHeldBy(stored)) {
		if err := j.storeInitialization(ctx, goal); err != nil {
			return err
		}
	}
	j.Done(attr.Initialization)
	j.State.memo.ScriptInDoubt = false
	return nil
}

func (j initializer) storeInitialization(ctx context.Context, block compute.Initialization) error {
	vm, err := configurer(j).send(ctx, j.next, compute.Settings{Initialization: &block}, false)
	if err == nil && j.hasStaged() { // the next-run view has only the damaged copy
		vm, err = j.VMs.Get(ctx, j.id, compute.VMParts{})
	}
	if err != nil {
		return lifecycle.Blame(attr.Initialization, lifecycle.While("changing its initialization", err))
	}
	j.vm.Initialization = vm.Initialization
	return nil
}

// mergedInitialization keeps what no block manages, such as what came with the template.
func (j initializer) mergedInitialization(base compute.Initialization, prior, planned Initialization) compute.Initialization {
	target := initializationSchema.Target(prior, planned)
	if prior.ScriptVersion != planned.ScriptVersion && planned.CustomScript.IsNull() {
		target.CustomScript = schema.Known(j.Config.Initialization.Get().ScriptWO.Get())
	}
	linkInitialization(mapping.ToEngine, &target, &base)
	base.Password = nil

	nics := slices.DeleteFunc(slices.Clone(client.Value(base.NICs).Items), func(nic compute.GuestNIC) bool {
		name := client.Value(nic.Name)
		dropped := prior.guestNIC(name).Name.IsKnown() && planned.guestNIC(name).Name.IsNull()
		return dropped && j.Owns(schema.At(attr.Initialization, initializationAttr.NICs).Member(name))
	})
	for _, block := range planned.NICs.Items() {
		i := slices.IndexFunc(nics, func(nic compute.GuestNIC) bool { return client.Value(nic.Name) == block.Name.Get() })
		if i < 0 {
			i, nics = len(nics), append(nics, compute.GuestNIC{})
		}
		nics[i] = mergedGuestNIC(nics[i], guestNICSchema.Target(prior.guestNIC(block.Name.Get()), block))
	}
	if base.NICs != nil || len(nics) > 0 {
		base.NICs = &compute.GuestNICs{Items: nics}
	}
	return base
}

func mergedGuestNIC(stored compute.GuestNIC, target GuestNIC) compute.GuestNIC {
	var nic GuestNIC
	linkGuestNIC(mapping.FromEngine, &nic, &stored)
	nic = guestNICSchema.Overlay(nic, target)
	if target.IPv6BootProtocol.Get() == "" {
		nic.IPv6BootProtocol = protocolFor(nic.IPv6Address, nic.IPv6BootProtocol, noProtocol)
	}
	if target.BootProtocol.Get() == "" && nic.IPv6BootProtocol.Get() == noProtocol {
		nic.BootProtocol = protocolFor(nic.Address, nic.BootProtocol, dhcp)
	} else if target.BootProtocol.Get() == "" {
		nic.BootProtocol = protocolFor(nic.Address, nic.BootProtocol, noProtocol)
	}
	// The list is replaced as a whole, so what is cleared is simply left out.
	merged, filled := compute.GuestNIC{OnBoot: new(true)}, guestNICSchema.Pick(nic, guestNICSchema.Unmet(nic, GuestNIC{}))
	linkGuestNIC(mapping.ToEngine, &filled, &merged)
	return merged
}

// protocolFor infers a protocol that the manifest leaves out.
func protocolFor(address, stored schema.String, fallback string) schema.String {
	switch {
	case address.Get() != "":
		return schema.Known(static)
	case stored.Get() == "" || stored.Get() == static:
		return schema.Known(fallback)
	default:
		return stored
	}
}
