package port

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/schema"
)

// Read returns a NIC's port, or null if it has none. For a NIC without sdn_port it asks
// nothing, unless the VM has just been found; then it only warns of what it cannot read.
func Read(ctx context.Context, e Engine, d *schema.Diagnostics, nic NIC, prior schema.Value[Port], found bool) (schema.Value[Port], error) {
	if len(Schema.NotNull(prior.Get())) > 0 {
		return read(ctx, e, d, nic, prior.Get(), found)
	}
	unread := schema.Unknown[Port]()
	if !found {
		return unread, nil
	}
	if network, _ := nic.engineNetwork(ctx, e); network == nil { // a user who cannot see the network has no sdn_port to manage
		return unread, nil
	}
	port, err := read(ctx, e, d, nic, Port{}, true)
	if err != nil {
		d.Warnf(nic.Path, "SDN port not read", "NIC %s is on an SDN network, but its sdn_port is left out of the state: %v.", nic.Name, err)
		return unread, nil
	}
	return port, nil
}

func read(ctx context.Context, e Engine, d *schema.Diagnostics, nic NIC, prior Port, found bool) (schema.Value[Port], error) {
	shown, err := e.SDN.NICPort(ctx, nic.ID)
	if err != nil {
		return schema.Value[Port]{}, client.UnlessGone(err)
	}
	port := Port{Secured: schema.Known(shown.Secured), GroupIDs: schema.SetOf(shown.GroupIDs), MACLearning: schema.Unknown[bool]()}
	if ip := shown.IP(); ip.SubnetID != "" {
		port.FixedIP = schema.Known(FixedIP{schema.Known(ip.SubnetID), schema.Known(ip.Address)})
	}
	// The SDN service shows security as off on any port that learns MACs.
	if prior.MACLearning.IsNull() && !found && (shown.Secured || !e.Locator.HasOVN()) {
		return schema.Known(port), nil
	}
	switch shown, err = e.SDN.WithMACLearning(ctx, shown); {
	case err == nil:
		port.Secured, port.MACLearning = schema.Known(shown.Secured), schema.Known(shown.MACLearning)
	case !errors.Is(err, ovn.ErrNoAccess):
		return schema.Value[Port]{}, northbound.OtherDatabase(err)
	case prior.MACLearning.Get():
		northbound.WarnUnrefreshed(d, nic.Path.At(attr.MACLearning), "MAC learning on "+nic.Name, err)
		port.Secured.SetUnknown()
	case found && prior.MACLearning.IsNull() && seemsToLearn(shown):
		d.Warnf(nic.Path, "SDN port not read in full", "The port of NIC %s may have MAC learning, "+
			"so security_groups_enabled and mac_learning are left as they are. "+
			"Only OVN can tell, and there is %v.", nic.Name, err)
		port.Secured.SetUnknown()
	}
	return schema.Known(port), nil
}

// seemsToLearn reports whether the SDN service shows a port as it does one with security groups and MAC learning.
func seemsToLearn(shown sdn.NICPort) bool { return !shown.Secured && len(shown.GroupIDs) > 0 }

// learns reports whether a NIC's port is known to have MAC learning now.
func learns(ctx context.Context, e Engine, nic NIC) (bool, error) {
	shown, err := e.SDN.NICPort(ctx, nic.ID)
	if err == nil && !shown.Secured {
		shown, err = e.SDN.WithMACLearning(ctx, shown)
	}
	if errors.Is(err, client.ErrNotFound) || errors.Is(err, ovn.ErrNoAccess) {
		return false, nil
	}
	return shown.MACLearning, err
}
