package port

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Keep runs work that starts or migrates a VM whose state is not at hand, and then puts its ports back as they were.
func Keep(ctx context.Context, e Engine, vmID string, progress func(string), work func() error) error {
	nics, err := e.NICs.List(ctx, vmID)
	if err != nil {
		return lifecycle.While("reading its NICs", err)
	}
	var d schema.Diagnostics
	ports := map[*NIC]Port{}
	for _, found := range nics {
		nic := NIC{ID: found.ID, Name: client.Value(found.Name), MAC: client.Value(found.MAC), ProfileID: found.Profile.RefID()}
		if port, _ := Read(ctx, e, &d, nic, schema.Value[Port]{}, true); port.IsKnown() {
			ports[&nic] = lostAtStart(port.Get())
		}
	}
	if len(d) > 0 {
		progress("The SDN cannot be read in full, so the VM's ports may lose their fixed addresses or MAC learning until the next apply")
	}
	failure := work()
	for nic, port := range ports {
		if err := Repair(ctx, e, &d, *nic, port); err != nil {
			failure = errors.Join(failure, fmt.Errorf("the next apply puts its port right, after a failure in %s", err.Error()))
		}
	}
	return failure
}

// lostAtStart never switches security off, which is how the service shows a port that learns MACs.
func lostAtStart(port Port) Port {
	if port.Secured.Get() {
		return port
	}
	return Schema.Pick(port, attr.FixedIP, attr.MACLearning)
}
