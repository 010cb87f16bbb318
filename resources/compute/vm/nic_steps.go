package vm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/port"
	"terraform-provider-zvirt/schema"
)

func onNIC(doing, name string, err error) error {
	return lifecycle.Blame(nicPath(name), lifecycle.While(doing+" NIC "+name, err))
}

// nicEditor changes a VM's NICs, and their SDN ports.
type nicEditor struct{ *job }

// remove spares a NIC that was added after the plan was made, and so was not shown.
func (j nicEditor) remove(ctx context.Context) error {
	have := nicsOf(j.vm.NICs.All())
	unwanted := without(have.Keys(), j.Planned.NICs.Keys()...)
	if j.Prior.ID.IsKnown() && !j.undone || j.Planned.KeepOtherNICs.Get() {
		unwanted = only(unwanted, nicNames.dropped(&j.Change)...)
	}
	for _, name := range unwanted {
		nic := have.Items()[name]
		if nic.Plugged.Get() && !j.vm.Status.IsOff() {
			if err := j.updateNIC(ctx, nic.ID.Get(), compute.NIC{Plugged: new(false)}); err != nil {
				return onNIC("unplugging", name, err)
			}
		}
		if err := j.NICs.Remove(ctx, j.id, nic.ID.Get()); err != nil {
			return onNIC("removing", name, err)
		}
		j.State.NICs = j.State.NICs.Without(name)
		port.WarnIfLeft(ctx, j.Ports, j.Diagnostics, nic.named(name))
	}
	return nil
}

// change changes before it adds, so that a new NIC can take over a MAC address.
func (j nicEditor) change(ctx context.Context) error {
	have := nicsOf(j.vm.NICs.All()).Items()
	existing := only(j.Planned.NICs.Keys(), nicsOf(j.vm.NICs.All()).Keys()...)
	for _, name := range union(existing, j.Planned.NICs.Keys()...) {
		planned := j.Planned.NICs.Items()[name]
		if slices.Contains(existing, name) {
			want := nicSchema.Delta(j.Prior.NICs.Items()[name], planned)
			if j.undone {
				want = nicSchema.Overlay(planned, want)
			}
			if err := j.changeNIC(ctx, name, have[name], want); err != nil {
				return onNIC("changing", name, err)
			}
		} else if err := j.addNIC(ctx, name, planned); err != nil {
			return onNIC("adding", name, err)
		}
		if err := j.shapePort(ctx, name); err != nil {
			return err
		}
		j.State.NICs = j.State.NICs.With(name, planned)
	}
	return nil
}

// takesNICChanges forestalls a refusal that the engine words like that for a VM that is only migrating.
func (j nicEditor) takesNICChanges() error {
	if j.vm.Status == compute.VMUp || j.vm.Status.IsOff() {
		return nil
	}
	return fmt.Errorf("the VM is %s, and its NICs change only while it is up or down. Resume or stop it first", j.vm.Status)
}

func (j nicEditor) updateNIC(ctx context.Context, id string, change compute.NIC) error {
	if err := j.takesNICChanges(); err != nil {
		return err
	}
	return j.NICs.Update(ctx, j.id, id, change)
}

func (j nicEditor) addNIC(ctx context.Context, name string, planned NIC) error {
	if err := j.takesNICChanges(); err != nil {
		return err
	}
	nic := planned.toEngine()
	nic.Name = &name
	// An unlinked NIC passes nothing, and the engine would not plug it into an SDN network later.
	plugsLater := (planned.hasPort() && planned.Linked.Or(true) || planned.FilterParameters.IsKnown()) &&
		planned.Plugged.Get() && !j.vm.Status.IsOff()
	if plugsLater {
		nic.Plugged = new(false)
	}
	added, err := j.NICs.Add(ctx, j.id, nic)
	if err == nil {
		err = j.setFilterParameters(ctx, added.ID, planned.FilterParameters)
	}
	if err != nil || !plugsLater {
		return err
	}
	return j.plug(ctx, name, added.ID, false)
}

func (j nicEditor) changeNIC(ctx context.Context, name string, have, want NIC) (err error) {
	if want.FilterParameters.IsKnown() {
		if have.FilterParameters, err = filterParametersOf(ctx, j.engine, j.id, have); err != nil {
			return err
		}
	}
	changed := nicSchema.Unmet(want, have).Without(nicAttr.Port)
	if len(changed) == 0 {
		return nil
	}
	id, change := have.ID.Get(), nicSchema.Pick(want, changed).toEngine()
	unplugs, err := j.needsUnplugging(ctx, have, want, changed)
	if err != nil {
		return err
	}
	if unplugs {
		change.Plugged = new(false)
	}
	if change != (compute.NIC{}) {
		if err = j.updateNIC(ctx, id, change); err != nil {
			return err
		}
	}
	// While it is unplugged, so that a failure from here on shows in the next plan.
	if err = j.setFilterParameters(ctx, id, want.FilterParameters); !unplugs || !want.Plugged.Or(true) {
		return err
	}
	recovery, cancel := j.Recovery()
	defer cancel()
	return errors.Join(err, j.plug(recovery, name, id, true))
}

func (j nicEditor) needsUnplugging(ctx context.Context, have, want NIC, changed schema.Fields) (bool, error) {
	switch {
	case j.vm.Status.IsOff() || !have.Plugged.Get():
		return false, nil
	case changed.Has(replugging) || have.Interface.Get() == passThrough:
		return true, nil
	case !changed.Has(nicAttr.ProfileID, nicAttr.Linked):
		return false, nil
	}
	// The engine rewires no plugged NIC to or from an SDN network.
	for _, profile := range without([]string{want.ProfileID.Get(), have.ProfileID.Get()}, "") {
		network, err := j.Networks.OfProfile(ctx, profile)
		if err = client.UnlessGone(err); err != nil {
			return false, err
		}
		if network == nil || network.ExternalProvider == nil {
			continue
		}
		staysOn := profile == want.ProfileID.Or(have.ProfileID.Get())
		if staysOn && !want.Linked.Or(have.Linked.Get()) && want.Plugged.Or(true) {
			return false, errors.New("a NIC on an SDN network cannot be plugged without being linked. Set plugged = false instead")
		}
		return true, nil
	}
	return false, nil
}

// takeBack gives a stateless VM, in a rollback, the NICs that had been added while it ran.
func (j nicEditor) takeBack(ctx context.Context, before checkpoint) error {
	if !before.stateless {
		return nil
	}
	had := nicsOf(before.vm.NICs.All())
	for _, name := range without(had.Keys(), nicsOf(j.vm.NICs.All()).Keys()...) {
		if err := j.addNIC(ctx, name, had.Items()[name]); err != nil {
			return onNIC("adding", name, err)
		}
	}
	return nil
}
