package port

import (
	"context"
	"errors"
	"sync"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Apply gives a NIC the port after, making it if need be. What only before has goes back to what the engine would have chosen.
// A port that is not declared was only found, and may go with its network.
func Apply(ctx context.Context, e Engine, nic NIC, before, after Port, declared bool) error {
	networkID, err := nic.networkID(ctx, e, after)
	if errors.Is(err, errNoSDN) && (len(Schema.NotNull(after)) == 0 || !declared) {
		return nil // the port went with the old network
	} else if err != nil {
		return nic.blame(err)
	}
	want := wanted(nic, networkID, after)
	want.Restores, want.HidesDefault = len(Schema.Changed(before, after)) == 0, nic.hidesDefault
	if before.MACLearning.Get() || after.MACLearning.Get() || after.MACLearning.IsKnown() && e.OVN.Reach(ctx) == nil {
		want.MACLearning = new(after.MACLearning.Get())
	}
	isGone := sync.OnceValue(func() map[string]bool { return orphansOn(ctx, e, networkID) })
	want.Yields = func(nicID string) bool { return e.Run.GivesUp(nicID, after.Address().Get()) || isGone()[nicID] }
	want.ReleaseIP = before.FixedIP.IsKnown() && after.FixedIP.IsNull()
	if want.Secured == nil && wanted(nic, networkID, before).Secured != nil && networkID != "" {
		network, err := e.SDN.Network(ctx, networkID)
		if err != nil {
			return nic.blame(err)
		}
		want.Secured = network.PortSecurity
	}
	want.ResetGroups = before.GroupIDs.IsKnown() && after.GroupIDs.IsNull()
	return nic.blame(e.SDN.EnsureNICPort(ctx, want))
}

func orphansOn(ctx context.Context, e Engine, networkID string) map[string]bool {
	_, orphans, _ := e.Orphans.Sort(ctx, networkID, sdn.Port.IsNIC) // in doubt, a port keeps its address
	gone := map[string]bool{}
	for _, port := range orphans {
		gone[port.DeviceID] = true
	}
	return gone
}

// Follow is for a NIC without sdn_port. It mends the port that the engine has made, if there is one, whose filter
// the engine leaves on the MAC address that the NIC had first.
func Follow(ctx context.Context, e Engine, d *schema.Diagnostics, nic NIC) error {
	if network, _ := nic.engineNetwork(ctx, e); network == nil { // a user who cannot see the network cannot reach its ports
		return nil
	}
	err := e.SDN.RewriteNICPort(ctx, nic.ID, nic.MAC)
	if sdn.IsDenied(err) {
		warnOfStaleFilter(d, nic, err)
		return nil
	}
	return nic.blame(err)
}

// Repair puts back the fixed address and the MAC learning that the engine drops whenever it plugs a NIC in,
// the groups that a vNIC profile may overwrite then, and the whole port after the restore of a snapshot.
func Repair(ctx context.Context, e Engine, d *schema.Diagnostics, nic NIC, port Port) error {
	if port.MACLearning.Get() {
		if err := e.OVN.Reach(ctx); errors.Is(err, ovn.ErrNoAccess) {
			d.Warnf(nic.Path.At(attr.MACLearning), "MAC learning lost", "The engine drops MAC learning on %s at a start. "+
				"An apply with OVN access puts it back; this one has %v.", nic.Name, err)
			port.MACLearning = schema.Bool{}
		}
	}
	return Apply(ctx, e, nic, port, port, false)
}

func wanted(nic NIC, networkID string, port Port) sdn.NIC {
	want := sdn.NIC{ID: nic.ID, Name: nic.Name, MAC: nic.MAC, NetworkID: networkID, FixedIP: port.fixedIP(), Secured: port.Secured.Ptr()}
	if port.GroupIDs.IsKnown() {
		want.GroupIDs = append([]string{}, port.GroupIDs.Items()...)
	}
	if want.Secured == nil && len(want.GroupIDs) > 0 {
		want.Secured = new(true)
	}
	return want
}

// blame also keeps a missing port or network from passing for a missing VM.
func (n NIC) blame(err error) error {
	if errors.Is(err, client.ErrNotFound) {
		err = errors.New(err.Error())
	}
	err = lifecycle.While("setting the SDN port of NIC "+n.Name, err)
	if _, invalid := errors.AsType[*client.InvalidError](err); invalid {
		return n.paths().Blame(err)
	}
	return lifecycle.Blame(n.Path, err)
}

// WarnIfLeft follows the deletion of a NIC without sdn_port.
func WarnIfLeft(ctx context.Context, e Engine, d *schema.Diagnostics, nic NIC) {
	if network, _ := nic.engineNetwork(ctx, e); network != nil && e.NICs.HasLeftPort(ctx, nic.ID) {
		d.Warnf(nil, "An SDN port is left behind", "NIC %s is deleted, but the engine could not reach the SDN service to delete its port. "+
			"The port goes with its network or its security group, and gives way to a fixed_ip.", nic.Name)
	}
}
