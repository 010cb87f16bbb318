// Package orphan finds the ports of NICs that are gone. The engine leaves one behind if the SDN service is down when it
// deletes the NIC, and only logs that.
package orphan

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
)

// Ports is the parts of the client that tell.
type Ports struct {
	*lifecycle.Run
	SDN      *sdn.Client
	Machines compute.Machines
}

// Sort lists the ports that match, on a network or for "" on all. Only an administrator, who sees every VM, finds orphans.
func (c Ports) Sort(ctx context.Context, networkID string, matches func(sdn.Port) bool) (living, orphans []sdn.Port, err error) {
	// The ports are read first, since a NIC is there before its port.
	ports, err := c.SDN.Ports(ctx, networkID)
	if ports = lookup.Where(ports, matches); !slices.ContainsFunc(ports, sdn.Port.IsNIC) {
		return ports, nil, err
	}
	if seesAll, err := c.IsAdministrator(ctx); err != nil || !seesAll {
		return ports, nil, err
	}
	machines, err := c.Machines.WithNICs(ctx)
	if err != nil {
		return nil, nil, err
	}
	exists := map[string]bool{}
	for _, machine := range machines {
		for _, nic := range machine.NICs.All() {
			exists[nic.ID] = true
		}
	}
	for _, port := range ports {
		if port.IsNIC() && !exists[port.DeviceID] {
			orphans = append(orphans, port)
		} else {
			living = append(living, port)
		}
	}
	return living, orphans, nil
}

// Delete deletes the orphans among those ports.
func (c Ports) Delete(ctx context.Context, networkID string, matches func(sdn.Port) bool) error {
	_, orphans, err := c.Sort(ctx, networkID, matches)
	for _, port := range orphans {
		if err == nil {
			err = c.SDN.DeletePort(ctx, port.ID)
		}
	}
	return lifecycle.While("deleting the ports of NICs that are gone", err)
}
