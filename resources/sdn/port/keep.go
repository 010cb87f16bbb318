package port

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Kept is the ports of a VM whose state is not at hand, as they were before it was started, migrated or restored.
type Kept struct {
	engine Engine
	vmID   string
	ports  map[string]keptPort
}

type keptPort struct {
	Port
	profileID string
	// hidesDefault means that it is in the group Default too, which the SDN service does not show.
	hidesDefault bool
}

// Keep runs work, and then puts the VM's ports back as they were. work does that itself wherever it cannot wait.
func Keep(ctx context.Context, e Engine, vmID string, progress func(string), work func(Kept) error) error {
	kept := Kept{e, vmID, map[string]keptPort{}}
	nics, err := kept.nics(ctx)
	if err != nil {
		return err
	}
	var d schema.Diagnostics
	for _, nic := range nics {
		if port, _, _ := (Reading{NIC: nic, Found: true, Diagnostics: &d}).Read(ctx, e); port.IsKnown() {
			kept.ports[nic.ID] = keepPort(ctx, e, nic, port.Get())
		}
	}
	if len(d) > 0 {
		progress("The SDN cannot be read in full, so the VM's ports may lose their settings until the next apply")
	}
	failure := work(kept)
	if err := kept.PutBack(ctx); err != nil {
		return errors.Join(failure, fmt.Errorf("the next apply puts its port right, after a failure in %s", err.Error()))
	}
	return failure
}

func keepPort(ctx context.Context, e Engine, nic NIC, port Port) keptPort {
	kept := keptPort{Port: certain(port), profileID: nic.ProfileID}
	if truth, err := e.OVN.NICPort(ctx, nic.ID); err == nil {
		if kept.hidesDefault = truth.InDefaultUnseen; truth.Dynamic {
			kept.FixedIP = schema.Value[FixedIP]{}
		}
	} else if shown, err := e.SDN.NICPort(ctx, nic.ID); err == nil {
		kept.hidesDefault = shown.SeemsInDefault()
	}
	return kept
}

// putBack names groups only if the port has lost them, since naming them takes it out of any that it does not show.
func (p keptPort) putBack(ctx context.Context, e Engine, nic NIC) error {
	shown, err := e.SDN.NICPort(ctx, nic.ID)
	switch {
	case errors.Is(err, client.ErrNotFound):
		nic.hidesDefault = p.hidesDefault
	case err != nil:
		return nic.blame(err)
	case slices.Equal(shown.GroupIDs, slices.Sorted(slices.Values(p.GroupIDs.Items()))):
		p.GroupIDs = schema.Set[string]{}
	case p.hidesDefault && p.GroupIDs.IsKnown():
		p.GroupIDs = schema.SetOf(append(p.GroupIDs.Items(), sdn.DefaultGroup))
	}
	return Repair(ctx, e, new(schema.Diagnostics), nic, p.Port)
}

// PutBack leaves out a NIC that has gone, or is on another profile now.
func (k Kept) PutBack(ctx context.Context) error {
	if len(k.ports) == 0 {
		return nil
	}
	nics, err := k.nics(ctx)
	for _, nic := range nics {
		if port, had := k.ports[nic.ID]; had && port.profileID == nic.ProfileID {
			err = errors.Join(err, port.putBack(ctx, k.engine, nic))
		}
	}
	return err
}

func (k Kept) nics(ctx context.Context) (nics []NIC, err error) {
	found, err := k.engine.NICs.List(ctx, k.vmID)
	for _, nic := range found {
		nics = append(nics, NIC{ID: nic.ID, Name: client.Value(nic.Name), MAC: client.Value(nic.MAC), ProfileID: nic.Profile.RefID()})
	}
	return nics, lifecycle.While("reading its NICs", err)
}

// certain leaves the security of a port alone if it could not be read, since setting groups would switch it on.
func certain(port Port) Port {
	if port.Secured.IsKnown() {
		return port
	}
	return Schema.Pick(port, attr.FixedIP)
}
