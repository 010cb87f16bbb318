package port

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/schema"
)

// Rewired returns the planned port of a NIC that moves to another profile, without an address that only an import had found.
// While the profile is unknown, so is whether that stays.
func Rewired(config, planned schema.Value[Port], profileID schema.String) schema.Value[Port] {
	port := planned.Get()
	if !port.FixedIP.IsKnown() || !config.Get().FixedIP.IsNull() {
		return planned
	}
	if port.FixedIP = (schema.Value[FixedIP]{}); profileID.IsUnknown() {
		port.FixedIP.SetUnknown()
	}
	return schema.Known(port)
}

// Warn tells what a change of a port means for its security.
func Warn(d *schema.Diagnostics, nic NIC, before, after Port) {
	unfiltered := func(p Port) bool { return p.MACLearning.Get() && p.Secured.Or(true) }
	if unfiltered(after) && !unfiltered(before) {
		d.Warnf(nic.Path.At(attr.MACLearning), "MAC learning lifts the anti-spoofing filter",
			"OVN cannot do both, so the guest behind %s can send from any MAC address. "+
				"Its security groups still apply, although the SDN service then shows port security as off.", nic.Name)
	}
	isShut := func(p Port) bool { return p.GroupIDs.IsKnown() && len(p.GroupIDs.Get()) == 0 && p.Secured.Get() }
	if isShut(after) && !isShut(before) {
		d.Warnf(nic.Path.At(attr.GroupIDs), "The port passes nothing", "With security groups enabled and none listed, "+
			"%s passes no IP traffic, not even that of DHCP.", nic.Name)
	}
	if len(after.GroupIDs.Items()) > 0 && !after.Secured.Or(true) && len(Schema.Changed(before, after)) > 0 {
		d.Warnf(nic.Path.At(attr.Secured), "Security groups are not enforced", "With security_groups_enabled = false, "+
			"%s passes all traffic, whatever its security_group_ids allow.", nic.Name)
	}
}

// Check asks about a port that the plan makes or changes, given what the manifest says of it. The NIC's profile may be unknown.
func Check(ctx context.Context, e Engine, d *schema.Diagnostics, nic NIC, before, after Port) error {
	// Any write to a port drops its MAC learning.
	if before.MACLearning.Get() || after.MACLearning.Get() {
		northbound.Need(ctx, e.OVN, nic.Path.At(attr.MACLearning), "a port with MAC learning", d)
	} else if len(before.GroupIDs.Items()) > 0 && before.Secured.IsNull() && before.MACLearning.IsNull() && after.MACLearning.IsNull() {
		if err := checkUnread(ctx, e, d, nic); err != nil {
			return err
		}
	}
	if len(Schema.NotNull(after)) == 0 {
		return nil
	}
	if err := checkReferences(ctx, e, nic, after); err != nil || after.fixedIP() == nil || after.Address() == before.Address() {
		return nic.paths().Refuse(d, err)
	}
	return checkUnclaimed(ctx, e, d, nic, *after.fixedIP())
}

// checkUnclaimed looks for a NAT rule or a load balancer that has the address, which the SDN service does not know of.
func checkUnclaimed(ctx context.Context, e Engine, d *schema.Diagnostics, nic NIC, fixed sdn.FixedIP) error {
	if errors.Is(e.OVN.Reach(ctx), ovn.ErrNotConfigured) {
		return nil
	}
	subnet, err := e.SDN.Subnet(ctx, fixed.SubnetID)
	if err != nil {
		return err
	}
	takers, err := e.OVN.Takers(ctx, subnet.NetworkID, fixed.Address, "")
	for _, taker := range takers {
		northbound.Foresee(e.Run, d, nic.paths()["ip_address"], "NIC "+nic.Name, taker)
	}
	return lifecycle.While("checking that the fixed_ip of NIC "+nic.Name+" is free", err)
}

// CheckNewMAC warns if Follow will not be able to do its work.
func CheckNewMAC(ctx context.Context, e Engine, d *schema.Diagnostics, nic NIC) error {
	if network, _ := nic.engineNetwork(ctx, e); network == nil {
		return nil
	}
	_, err := e.SDN.NICPort(ctx, nic.ID)
	if sdn.IsDenied(err) {
		warnOfStaleFilter(d, nic, err)
		return nil
	}
	return client.UnlessGone(err)
}

func warnOfStaleFilter(d *schema.Diagnostics, nic NIC, cause error) {
	d.Warnf(nic.MACPath, "The guest may be cut off", "If the SDN port of NIC %s has security enabled, it goes on dropping all but its "+
		"first MAC address. Give the NIC another name to get a new port, or give the provider access to the SDN: %s",
		nic.Name, lifecycle.Sentence(cause))
}

// checkUnread refuses to write blindly to a port that was imported without OVN access.
func checkUnread(ctx context.Context, e Engine, d *schema.Diagnostics, nic NIC) error {
	shown, err := e.SDN.NICPort(ctx, nic.ID)
	if err != nil || !shown.SeemsToLearn() {
		return client.UnlessGone(err)
	}
	if err := e.OVN.Reach(ctx); err != nil {
		d.Errorf(nic.Path.At(attr.MACLearning), "OVN access needed",
			"The port of NIC %s may have MAC learning, which this change would drop. "+
				"Set mac_learning = false to accept that. Keeping it takes OVN, and there is %v.", nic.Name, err)
	}
	return nil
}

func checkReferences(ctx context.Context, e Engine, nic NIC, port Port) (err error) {
	var networkID string
	if nic.ProfileID != "" {
		if networkID, err = nic.networkID(ctx, e, port); err != nil {
			return err
		}
	}
	for _, id := range port.GroupIDs.Items() {
		if _, err := e.SDN.SecurityGroup(ctx, id); errors.Is(err, client.ErrNotFound) {
			return client.Invalid("security_group_ids", "holds %s, which is no security group. "+
				"The zvirt_security_group data source gives the id for a name", id)
		} else if err != nil {
			return err
		}
	}
	if fixed := port.fixedIP(); fixed != nil {
		return e.SDN.CheckFixedIP(ctx, networkID, *fixed)
	}
	return nil
}
