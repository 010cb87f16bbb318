package vm

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

var errPasswordStuck = errors.New("the engine keeps the old password while the VM has a change staged, or had one since its last start. Shut the VM down once, and apply again")

func (j *job) initialize(ctx context.Context) error {
	if !j.Changed("initialization") {
		return nil
	}
	return j.reinitialize(ctx, j.vm.Initialization)
}

// reinitialize stores base with the planned changes. After a restart, base is the
// block from before: applying staged settings loses the password and several fields.
func (j *job) reinitialize(ctx context.Context, base *client.Initialization) error {
	path := schema.At("initialization")
	prior, planned, config := j.State.Initialization.Get(), j.Planned.Initialization.Get(), j.Config.Initialization.Get()
	stored := j.vm.Initialization
	hasPassword := client.Value(client.Value(stored).Password) != ""

	removed := j.Planned.Initialization.IsNull() && j.Owns(path)
	if j.Planned.Initialization.IsNull() && !removed {
		planned = prior // it was only found, and stays as it is
	}
	goal, password := j.mergedInitialization(client.Value(base), prior, planned), config.Password.Or(config.PasswordWO.Get())
	newPassword := prior.Password != planned.Password || prior.PasswordVersion != planned.PasswordVersion || j.State.Initialization.IsNull() && password != ""
	if password != "" && (newPassword || !hasPassword) {
		goal.Password = &password
	}

	// Only removing the whole block removes a stored password, and nothing else makes room for a new one.
	emptied := removed && goal.IsBlank()
	if stored != nil && (emptied || hasPassword && (removed || newPassword)) {
		vm, err := j.send(ctx, j.next, client.Settings{Initialization: &client.Initialization{}}, false)
		if err == nil && newPassword && client.Value(client.Value(vm.Initialization).Password) != "" {
			err = errPasswordStuck
		}
		if err != nil {
			return resources.Blame(path, resources.While("changing its initialization", err))
		}
		stored = vm.Initialization
	}
	if (!emptied || !client.Value(stored).IsBlank()) && (goal.Password != nil || !goal.IsHeldBy(stored)) {
		vm, err := j.send(ctx, j.next, client.Settings{Initialization: &goal}, false)
		if err != nil {
			return resources.Blame(path, resources.While("changing its initialization", err))
		}
		stored = vm.Initialization
	}
	j.vm.Initialization = stored
	j.Done("initialization")
	return nil
}

// mergedInitialization keeps what no block manages, such as what came with the template.
func (j *job) mergedInitialization(base client.Initialization, prior, planned Initialization) client.Initialization {
	target := initializationSchema.Target(prior, planned)
	linkInitialization(resources.ToEngine, &target, &base)
	base.Password = nil

	nics := slices.DeleteFunc(slices.Clone(client.Value(base.NICs).Items), func(nic client.GuestNIC) bool {
		name := client.Value(nic.Name)
		dropped := prior.guestNIC(name).Name.IsKnown() && planned.guestNIC(name).Name.IsNull()
		return dropped && j.Owns(schema.At("initialization", "nic_configuration").Member(name))
	})
	for _, block := range planned.NICs.Items() {
		i := slices.IndexFunc(nics, func(nic client.GuestNIC) bool { return client.Value(nic.Name) == block.Name.Get() })
		if i < 0 {
			i, nics = len(nics), append(nics, client.GuestNIC{})
		}
		nics[i] = mergedGuestNIC(nics[i], guestNICSchema.Target(prior.guestNIC(block.Name.Get()), block))
	}
	if base.NICs != nil || len(nics) > 0 {
		base.NICs = &client.GuestNICs{Items: nics}
	}
	return base
}

func mergedGuestNIC(stored client.GuestNIC, target GuestNIC) client.GuestNIC {
	var nic GuestNIC
	linkGuestNIC(resources.FromEngine, &nic, &stored)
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
	merged, filled := client.GuestNIC{OnBoot: new(true)}, guestNICSchema.Pick(nic, guestNICSchema.Unmet(nic, GuestNIC{})...)
	linkGuestNIC(resources.ToEngine, &filled, &merged)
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
