package sdnport

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// Read returns a NIC's port, or null if it has none. For a NIC without sdn_port it asks
// nothing, unless the VM has just been found; then it only warns of what it cannot read.
func Read(ctx context.Context, engine *resources.Engine, d *schema.Diagnostics, nic NIC, prior schema.Value[Port], found bool) (schema.Value[Port], error) {
	if len(Schema.Set(prior.Get())) > 0 {
		return read(ctx, engine, d, nic, prior.Get(), found)
	}
	unread := schema.Unknown[Port]()
	if !found {
		return unread, nil
	}
	if network, _ := nic.engineNetwork(ctx, engine); network == nil { // a user who cannot see the network has no sdn_port to manage
		return unread, nil
	}
	port, err := read(ctx, engine, d, nic, Port{}, true)
	if err != nil {
		d.Warnf(nic.Path(), "SDN port not read", "NIC %s is on an SDN network, but its sdn_port is left out of the state: %v.", nic.Name, err)
		return unread, nil
	}
	return port, nil
}

func read(ctx context.Context, engine *resources.Engine, d *schema.Diagnostics, nic NIC, prior Port, found bool) (schema.Value[Port], error) {
	shown, err := engine.SDN.NICPort(ctx, nic.ID)
	if errors.Is(err, client.ErrNotFound) {
		return schema.Value[Port]{}, nil
	} else if err != nil {
		return schema.Value[Port]{}, err
	}
	port := Port{Secured: schema.Known(shown.Secured), GroupIDs: schema.SetOf(shown.GroupIDs), MACLearning: schema.Unknown[bool]()}
	if ip := shown.IP(); ip.SubnetID != "" {
		port.FixedIP = schema.Known(FixedIP{schema.Known(ip.SubnetID), schema.Known(ip.Address)})
	}
	if prior.MACLearning.IsNull() && !found {
		return schema.Known(port), nil
	}
	switch shown, err = engine.SDN.WithMACLearning(ctx, shown); {
	case err == nil:
		port.Secured, port.MACLearning = schema.Known(shown.Secured), schema.Known(shown.MACLearning)
	case !errors.Is(err, ovn.ErrNoAccess):
		return schema.Value[Port]{}, resources.OtherDatabase(err)
	case prior.MACLearning.Get():
		resources.WarnUnrefreshed(d, nic.Path().At("mac_learning"), "MAC learning on "+nic.Name, err)
		port.Secured.SetUnknown() // the SDN service takes it for off
	}
	return schema.Known(port), nil
}
