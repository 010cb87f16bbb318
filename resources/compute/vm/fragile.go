package vm

import (
	"cmp"
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Staging damages some settings: see client.Settings.Fragile. An apply puts them
// back where it can, and its plan names those that it cannot.

// password is the one that a manifest holds for the guest, if it holds one.
func (m Model) password() schema.String {
	i := m.Initialization.Get()
	if i.Password.IsNull() {
		return i.PasswordWO
	}
	return i.Password
}

// hasForeignPassword reports whether the VM has a password that could not be sent again.
func hasForeignPassword(config Model, vm *compute.VM) bool {
	return vm.HasPassword() && config.password().IsNull()
}

// hasForeignFragile reports whether staging would damage something that the manifest does not hold.
// Only the apply that staged could repair that, and it may time out or be killed first.
func hasForeignFragile(config Model, vm *compute.VM) bool {
	held := initializationSchema.NotNull(config.Initialization.Get()).Names()
	if !config.password().IsNull() {
		held = append(held, compute.PasswordSetting)
	}
	return len(without(vm.Fragile(), held...)) > 0
}

// withFragile adds to a staged change what the engine would otherwise take from its damaged copy of the VM.
func (j configurer) withFragile(change compute.Settings) compute.Settings {
	repeated := j.vm.Repeated()
	change.Comment = cmp.Or(change.Comment, repeated.Comment)
	change.Initialization = cmp.Or(change.Initialization, repeated.Initialization)
	if password := j.Config.password(); j.vm.HasPassword() && password.IsKnown() && change.Initialization.Password == nil {
		change.Initialization.Password = password.Ptr()
	}
	return change
}

// awaitMended lets the engine finish with a VM that has just gone down, and repairs what that has damaged.
func awaitMended(ctx context.Context, e engine, before views) error {
	if !before.vm.HasNextRun && !before.stateless {
		return nil
	}
	if err := e.VMs.AwaitRewrite(ctx, before.vm); err != nil {
		return err
	}
	err := e.VMs.Mend(ctx, before.vm.ID, before.vm.Settings, true)
	return lifecycle.While("restoring what the engine drops at a shutdown", err)
}

// fragile warns of the losses that an update of a running VM cannot avoid.
func (q *inquiry) fragile(ctx context.Context) error {
	writes := q.Changed(settings, attr.Initialization, attr.CDROMID, attr.RestartGroup)
	if q.applying || !q.Prior.isActive() || !shutsDown(q.Change) && !writes {
		return nil
	}
	vm, err := q.VMs.Get(ctx, q.Prior.ID.Get(), compute.VMParts{})
	if err != nil {
		return client.UnlessGone(err)
	}
	var staged schema.Fields
	if !shutsDown(q.Change) {
		staged = q.staged()
	}
	// With a new lease the engine stages by itself, and the second staging drops the password at once.
	stagesTwice := vm.HasNextRun || len(staged) > 0 && q.Changed(attr.LeaseDomainID)
	if stagesTwice && hasForeignPassword(q.Config, vm) {
		warnOfLostPassword(q.Change)
	}
	if len(staged) == 0 {
		return nil
	}
	warnOfBootDamage(q.Change, vm)
	if staged.Has(attr.SerialConsole) && q.goal.SerialConsole == schema.Known(false) {
		q.Warnf(attr.SerialConsole, "The next boot will keep the serial console",
			"The engine does not apply a pending removal of the console. VM %s loses it only when an apply restarts or "+
				"stops it, or finds it down.", q.Prior.label(""))
	}
	return nil
}

// staged returns the edits that wait for the next boot of a VM that is left running, or suspended.
func (q *inquiry) staged() schema.Fields {
	return plannedChanges(q.Change).where(func(c change) bool {
		waits := c.timing > byHotPlug || c.timing == byHotPlug && q.Prior.PowerState.Get() != up
		return waits && c.edited && c.attribute.Change != live
	}).Only(stageable)
}

func warnOfLostPassword(c *lifecycle.Change[Model]) {
	c.Warnf(attr.Initialization, "The stored password will be lost",
		"With changes pending on VM %s, the engine drops the password of its initialization. The manifest does "+
			"not hold that password, so it cannot be sent again. The guest keeps its own. To keep the stored one too, "+
			"set password_wo in the initialization block.", c.Prior.label(""))
}

func warnOfBootDamage(c *lifecycle.Change[Model], vm *compute.VM) {
	damaged := vm.Fragile()
	if !hasForeignPassword(c.Config, vm) { // ours is staged with the rest
		damaged = without(damaged, compute.PasswordSetting)
	}
	if len(damaged) > 0 {
		c.Warnf(attr.RestartPolicy, "The next boot will damage settings",
			"When the engine applies the pending change to VM %s, it drops or garbles the VM's %s. If an apply restarts "+
				"or stops the VM, it repairs all but a password that the manifest does not hold. After a shutdown or "+
				"reboot from anywhere else, the next apply repairs only what the initialization block sets.",
			c.Prior.label(""), schema.Join(damaged))
	}
}

// checkRecycledPassword covers the shutdown on the way to the recycle bin.
func checkRecycledPassword(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	i := p.Prior.Initialization.Get()
	if !p.Prior.Keeps(p.HalfMade) || !p.Prior.isActive() || i.Password.IsKnown() || i.PasswordVersion.IsKnown() {
		return nil
	}
	vm, err := e.VMs.Get(ctx, p.Prior.ID.Get(), compute.VMParts{})
	if err == nil && vm.HasNextRun && vm.HasPassword() {
		warnOfLostPassword(&p.Change)
	}
	return err
}
