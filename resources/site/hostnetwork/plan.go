package hostnetwork

import (
	"context"
	"fmt"
	"reflect"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/network/wired"
	"terraform-provider-zvirt/resources/site/wiring"
	"terraform-provider-zvirt/schema"
)

// settings are the attributes that the host is told of.
var settings = schema.FieldsOf(attr.Interface, attr.Protocol, attr.Address, attr.Gateway, attr.Protocol6, attr.Address6, attr.Gateway6)

func plan(p *lifecycle.Plan[model]) {
	if p.Operation != lifecycle.Destroy {
		p.Planned.InSync = schema.Known(true)
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation == lifecycle.Destroy || p.Operation == lifecycle.Replace {
		return client.UnlessGone(checkRemoval(ctx, e, p))
	}
	wired.ComesToHosts.Add(e.Run, p.Planned.NetworkID.Get(), true)
	if !p.Planned.HostID.IsKnown() || !p.Planned.NetworkID.IsKnown() || !p.Planned.Interface.IsKnown() ||
		!p.Changed(settings, attr.InSync) {
		return nil
	}
	h, err := e.Look(ctx, p.Planned.HostID.Get())
	if err != nil {
		return err
	}
	if err := guardManagement(h, p.Planned); err != nil {
		return mapping.Paths{}.Refuse(p.Diagnostics, err)
	}
	if !wired.IsPlannedBond.Get(e.Run, p.Planned.Interface.Get()) && !e.WillChange(p.Planned.NetworkID.Get()) {
		wiring.Refuse(p.Diagnostics, "The network does not fit there", fit(h, p.Planned))
	}
	if p.Operation == lifecycle.Update && p.Changed(attr.Interface, attr.InSync) {
		p.Warnf(attr.Interface, "Traffic will be interrupted", "Network %q is set up anew on %s, so its VMs there lose it for a moment.",
			client.Value(h.Network(p.Planned.NetworkID.Get()).Name), h.Label())
	}
	return nil
}

// isInPlace reports whether a host has a network just as it is wanted.
func isInPlace(w site.Wiring, want model) bool {
	have, err := fromEngine(w, want.HostID.Get(), want.NetworkID.Get())
	return err == nil && have.InSync.Get() && have.Interface == want.Interface && reflect.DeepEqual(have.assignments(), want.assignments())
}

func guardManagement(h wiring.Host, want model) error {
	n := h.Network(want.NetworkID.Get())
	if name := client.Value(n.Name); n.Has(network.Management) && want.AllowManagementChange.Get() != name && !isInPlace(h.Wiring, want) {
		return client.Invalid("allow_management_change", "must be %q, because this changes the network by which the engine reaches %s. "+
			"Otherwise, write the interface and the addresses that the host has now", name, h.Label())
	}
	return nil
}

// fit finds what keeps a network off an interface. The engine itself lets one VLAN id be there twice.
func fit(h wiring.Host, want model) error {
	n, name := h.Network(want.NetworkID.Get()), want.Interface.Get()
	if n.ID == "" {
		return client.Invalid("network_id", "is not a network of the cluster of %s. Add that cluster to its cluster_ids", h.Label())
	}
	if nic, err := h.NIC(name); err != nil || nic.Base != "" {
		return client.Invalid("interface", "is %q, but %s has only %s", name, h.Label(), h.Interfaces())
	}
	for _, attachment := range h.On(name) {
		other := h.Network(attachment.Network.RefID())
		if other.ID != n.ID && schema.FromPtr(client.Value(other.VLAN).ID) == schema.FromPtr(client.Value(n.VLAN).ID) {
			return client.Invalid("interface", "%s of %s has network %q, and two networks on one interface need different VLAN ids",
				name, h.Label(), client.Value(other.Name))
		}
	}
	return nil
}

func checkRemoval(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	h, err := e.Look(ctx, p.Prior.HostID.Get())
	if err != nil {
		return err
	}
	n := h.Network(p.Prior.NetworkID.Get())
	wired.LeavesHost.Add(e.Run, [2]string{h.ID, n.ID}, true)
	if !n.Has(network.Management) && isNeeded(h, n) {
		p.InUsef(e.Run, []string{h.ID}, nil, "The host would go out of service", "%s", requiredText(h, n))
	}
	return nil
}

// isNeeded reports whether the engine would take the host out of service for losing a network.
func isNeeded(h wiring.Host, n network.Network) bool {
	return client.Value(n.Required) && h.Status != site.HostMaintenance && h.Status != site.HostNonOperational
}

func requiredText(h wiring.Host, n network.Network) string {
	return fmt.Sprintf("Network %q is required in the cluster of %s, which would go out of service without it. "+
		"Take the cluster out of the network's required_cluster_ids, or put the host into maintenance, in an apply of its own first.",
		client.Value(n.Name), h.Label())
}
