package vnicprofile

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/network/wired"
	"terraform-provider-zvirt/schema"
)

func validate(m model, d *schema.Diagnostics) {
	if m.PassThrough.Get() && (m.PortMirroring.Get() || m.QoSID.IsKnown() || m.Filter.Or(noFilter) != noFilter) {
		d.Errorf(attr.PassThrough, "Not possible with pass-through",
			`Traffic that is passed through never meets the host's bridge. `+
				`Do without port_mirroring and qos_id, and set network_filter = "none".`)
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation == lifecycle.Update { // it may have inherited a filter
		validate(p.Planned, p.Diagnostics)
		return errors.Join(checkFilter(ctx, e, p), checkNetwork(ctx, e, p), checkUsers(ctx, e, p))
	}
	if p.Operation == lifecycle.Destroy {
		return nil
	}
	return errors.Join(checkFilter(ctx, e, p), checkNetwork(ctx, e, p))
}

func checkFilter(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if !p.Planned.Filter.IsKnown() || !p.Changed(attr.Filter) {
		return nil
	}
	filters, err := allFilters(ctx, e)
	if err != nil {
		return err
	}
	if _, err := filterNamed(filters, p.Planned.Filter.Get()); err != nil {
		p.Errorf(attr.Filter, "No such network filter", "The profile cannot be saved, because %v", err)
	}
	return nil
}

// checkNetwork finds what the profile's network rules out.
func checkNetwork(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	id := p.Planned.NetworkID
	if !id.IsKnown() || !p.Changed(attr.NetworkID, attr.PassThrough, attr.PortMirroring) {
		return nil
	}
	network, err := e.Networks.Get(ctx, id.Get())
	if err != nil {
		return client.UnlessGone(err)
	}
	const summary = "Not possible on this network"
	switch name := client.Value(network.Name); {
	case p.Planned.PassThrough.Get() && client.Value(network.PortIsolation):
		p.Errorf(attr.PassThrough, summary, "Network %q isolates its ports, which the engine cannot do for traffic that is "+
			"passed through. Remove pass_through, or choose another network.", name)
	case p.Planned.PortMirroring.Get() && network.ExternalProvider != nil:
		p.Errorf(attr.PortMirroring, summary, "Network %q belongs to the SDN, which mirrors no ports. Remove port_mirroring.", name)
	case !slices.Contains(client.Value(network.Usages).Items, "vm"):
		p.Obstaclef(e.Outlook(network.ID, wired.TakesVMs.Get(e.Run, network.ID)), attr.NetworkID, summary,
			"Network %q is not for VMs, so it can have no profile. Give it vm_network = true.", name)
	}
	return nil
}

// checkUsers finds the VMs that keep a change from being made, and those that it does not reach.
func checkUsers(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if !p.Changed(attr.PortMirroring, attr.PassThrough, attr.Filter, attr.QoSID, attr.Properties) {
		return nil
	}
	id, name := p.Prior.ID.Get(), p.Prior.Name.Get()
	profile, err := e.VNICProfiles.Get(ctx, id)
	if err != nil {
		return client.UnlessGone(err)
	}
	// The state lacks what the manifest did not manage, and a first value may be the one that the profile has.
	present, err := fromEngine(ctx, e, profile)
	if err != nil {
		return err
	}
	changed := declared.Unmet(p.Delta(), present)
	if changed.Has(attr.PassThrough) || p.Planned.PassThrough.IsUnknown() {
		switched.Add(e.Run, id, true)
	}
	users, err := e.Machines.OfProfiles(ctx, id)
	if fixed, vms := changed.Only(attr.PortMirroring, attr.PassThrough), users.VMs(); len(fixed) > 0 && len(vms) > 0 {
		p.InUsef(e.Run, vms.IDs(), fixed[0], "vNIC profile in use", "The %s of profile %q cannot change while it is used by %s, "+
			"running or not. Add a second zvirt_vnic_profile with the new setting, and give the NICs that.", fixed, name, vms)
	}
	undelivered := changed.With(p.Changes().Only(declared.Unknown(p.Planned))).Only(attr.Filter, attr.QoSID, attr.Properties)
	users.WarnOfRunning(p.Diagnostics, fmt.Sprintf("profile %q", name), undelivered)
	return err
}

// switched holds the ids of the profiles whose pass_through this run changes.
var switched lifecycle.Facts[string, bool]

// PassThroughOutlook says whether the apply may change a profile's pass_through, which it cannot while a VM uses the profile.
func PassThroughOutlook(ctx context.Context, f wired.Machines, id string) schema.Outlook {
	outlook := f.Outlook(id, switched.Get(f.Run, id))
	if outlook != schema.MayClear {
		return outlook
	}
	if users, err := f.OfProfiles(ctx, id); err != nil || len(users.VMs()) > 0 {
		return schema.Stays
	}
	return outlook
}
