package port

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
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
			kept.ports[nic.ID] = keptPort{certain(port.Get()), nic.ProfileID}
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

// PutBack leaves out a NIC that has gone, or is on another profile now.
func (k Kept) PutBack(ctx context.Context) error {
	if len(k.ports) == 0 {
		return nil
	}
	nics, err := k.nics(ctx)
	for _, nic := range nics {
		if port, had := k.ports[nic.ID]; had && port.profileID == nic.ProfileID {
			err = errors.Join(err, Repair(ctx, k.engine, new(schema.Diagnostics), nic, port.Port))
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
