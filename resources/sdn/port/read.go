package port

import (
	"context"
	"errors"
	"slices"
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
	// PriorMAC and PriorDefects are the NIC's in the state.
	PriorMAC     string
	PriorDefects []string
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
	if !r.Found && !e.Locator.HasOVN() && r.suspected() == nil {
		return unread, nil, nil
	}
	if network, _ := r.NIC.engineNetwork(ctx, e); network == nil { // a user who cannot see the network has no sdn_port to manage
		return unread, nil, nil
	}
	if !r.Found {
		truth, err := e.OVN.NICPort(ctx, r.NIC.ID)
		if errors.Is(err, ovn.ErrNoAccess) {
			r.warnIfDown(err)
			return unread, r.suspected(), nil
		}
		return unread, r.defectsOf(truth), client.UnlessGone(err)
	}
	port, defects, err := r.read(ctx, e)
	if err != nil {
		r.Warnf(r.NIC.Path, "SDN port not read", "NIC %s is on an SDN network, but its sdn_port is left out of the state: %v.",
			r.NIC.Name, err)
		return unread, nil, nil
	}
	return port, defects, nil
}

// defectsOf leaves the filter off on an imported port that came so, since its guest may rely on that.
func (r Reading) defectsOf(truth ovn.Port) []string {
	defects := truth.Defects(r.NIC.MAC)
	at := slices.Index(defects, ovn.Spoofable)
	if at < 0 || !r.Imported || r.Prior.Get().MACLearning.Get() || slices.Contains(r.PriorDefects, ovn.Spoofable) {
		return defects
	}
	r.Warnf(r.NIC.Path, "Anti-spoofing filter is off", "The imported port of NIC %s lets spoofed MAC addresses through, as one does "+
		"that has lost its MAC learning. Set mac_learning = true to have that back. Any other change of sdn_port restores the filter.",
		r.NIC.Name)
	return slices.Delete(defects, at, at+1)
}

const staleFilter = "its port may let only its former MAC address through"

// suspected stands in for OVN's word. A MAC address that no apply has seen through is a defect until one does.
func (r Reading) suspected() []string {
	if r.PriorMAC != "" && !strings.EqualFold(r.PriorMAC, r.NIC.MAC) || slices.Contains(r.PriorDefects, staleFilter) {
		return []string{staleFilter}
	}
	return nil
}

func (r Reading) warnIfDown(err error) {
	if ovn.IsDown(err) {
		northbound.WarnUnrefreshed(r.Diagnostics, r.NIC.Path, "the filter and the DHCP of NIC "+r.NIC.Name, err)
	}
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
		port.Secured, port.MACLearning, defects = schema.Known(truth.Filtered), schema.Known(truth.MACLearning), r.defectsOf(truth)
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
	default:
		if r.warnIfDown(err); shown.Secured {
			defects = ovn.Port{AllowedMAC: shown.MAC}.Defects(nic.MAC)
		}
	}
	return schema.Known(port), defects, nil
}
