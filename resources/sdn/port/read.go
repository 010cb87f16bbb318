package port

import (
	"context"
	"errors"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/schema"
)

// Reading is the refresh of one NIC's port.
type Reading struct {
	NIC   NIC
	Prior schema.Value[Port]
	// Found means that the VM has just been found, and Imported that it ever was.
	Found, Imported bool
	*schema.Diagnostics
}

// Read returns a NIC's port, or null if it has none, and its defects. For a NIC without sdn_port it asks the SDN
// service nothing, unless the VM has just been found; then it only warns of what it cannot read.
func (r Reading) Read(ctx context.Context, e Engine) (schema.Value[Port], []string, error) {
	if len(Schema.NotNull(r.Prior.Get())) > 0 {
		return r.read(ctx, e)
	}
	unread := schema.Unknown[Port]()
	if !r.Found && !e.Locator.HasOVN() {
		return unread, nil, nil
	}
	if network, _ := r.NIC.engineNetwork(ctx, e); network == nil { // a user who cannot see the network has no sdn_port to manage
		return unread, nil, nil
	}
	if !r.Found {
		truth, err := e.OVN.NICPort(ctx, r.NIC.ID)
		if errors.Is(err, ovn.ErrNoAccess) {
			return unread, nil, nil
		}
		return unread, truth.Defects(r.NIC.MAC), client.UnlessGone(err)
	}
	port, defects, err := r.read(ctx, e)
	if err != nil {
		r.Warnf(r.NIC.Path, "SDN port not read", "NIC %s is on an SDN network, but its sdn_port is left out of the state: %v.", r.NIC.Name, err)
		return unread, nil, nil
	}
	return port, defects, nil
}

func (r Reading) read(ctx context.Context, e Engine) (_ schema.Value[Port], defects []string, err error) {
	nic, prior := r.NIC, r.Prior.Get()
	shown, err := e.SDN.NICPort(ctx, nic.ID)
	if err != nil {
		return schema.Value[Port]{}, nil, client.UnlessGone(err)
	}
	port := Port{Secured: schema.Known(shown.Secured), GroupIDs: schema.SetOf(shown.GroupIDs), MACLearning: schema.Unknown[bool]()}
	if ip := shown.IP(); ip.SubnetID != "" {
		port.FixedIP = schema.Known(FixedIP{schema.Known(ip.SubnetID), schema.Known(ip.Address)})
	}
	// The SDN service shows security as off on any port that learns MACs.
	switch truth, err := e.OVN.Port(ctx, shown.ID); {
	case err == nil:
		port.Secured, port.MACLearning, defects = schema.Known(truth.Filtered), schema.Known(truth.MACLearning), truth.Defects(nic.MAC)
		if truth.InDefaultUnseen && truth.Filtered && prior.GroupIDs.IsKnown() && !r.Imported {
			defects = append(defects, "its port is in the security group Default too")
		}
	case !errors.Is(err, ovn.ErrNoAccess):
		return schema.Value[Port]{}, nil, northbound.OtherDatabase(err)
	case prior.MACLearning.Get():
		northbound.WarnUnrefreshed(r.Diagnostics, nic.Path.At(attr.MACLearning), "MAC learning on "+nic.Name, err)
		port.Secured.SetUnknown()
	case r.Found && prior.MACLearning.IsNull() && shown.SeemsToLearn():
		r.Warnf(nic.Path, "SDN port not read in full", "The port of NIC %s may have MAC learning, "+
			"so security_groups_enabled and mac_learning are left as they are. "+
			"Only OVN can tell, and there is %v.", nic.Name, err)
		port.Secured.SetUnknown()
	case shown.Secured && !strings.EqualFold(shown.MAC, nic.MAC):
		defects = ovn.Port{AllowedMAC: shown.MAC}.Defects(nic.MAC)
	}
	return schema.Known(port), defects, nil
}
