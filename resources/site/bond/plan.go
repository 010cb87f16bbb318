package bond

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/network/wired"
	"terraform-provider-zvirt/resources/site/wiring"
	"terraform-provider-zvirt/schema"
)

func validate(config model, d *schema.Diagnostics) {
	if config.Members.IsKnown() && !config.Members.HasUnknown() && len(config.Members.Items()) < 2 {
		d.Errorf(attr.Members, "Too few members", "A bond needs at least two interfaces.")
	}
	if _, set := config.Options.Items()["mode"]; set {
		d.Errorf(attr.Options, "The mode is not an option", "Set mode on the bond, not in its options.")
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation == lifecycle.Destroy || p.Operation == lifecycle.Replace {
		return nil
	}
	wired.IsPlannedBond.Add(e.Run, p.Planned.Name.Get(), true)
	if !p.Planned.HostID.IsKnown() || !p.Changed(attr.Mode, attr.Members, attr.Options) {
		return nil
	}
	h, err := e.Look(ctx, p.Planned.HostID.Get())
	if err != nil {
		return err
	}
	if p.Predecessor == "" { // otherwise the members are still those of the bond that goes first
		_, err = rewiring(h, p.Planned)
		wiring.Refuse(p.Diagnostics, "The bond does not fit there", err)
	}
	if carried := h.On(append(p.Planned.Members.Items(), p.Planned.Name.Get())...); len(carried) > 0 {
		p.Warnf(nil, "Traffic will be interrupted", "Bond %s of %s is set up anew, so %s will be lost there for a moment.",
			p.Planned.Name.Get(), h.Label(), namesOf(h, carried))
	}
	return nil
}

// rewiring returns the change that gives a host the bond, with the networks of its new members.
func rewiring(h wiring.Host, want model) (site.Rewiring, error) {
	change := site.Rewiring{Bonds: []site.HostNIC{toEngine(want)}}
	for _, attachment := range h.On(want.Name.Get()) {
		n := h.Network(attachment.Network.RefID())
		if name := client.Value(n.Name); n.Has(network.Management) && !slices.Contains(want.TakesOver.Items(), name) {
			return change, client.Invalid("takes_over", "must name network %q, because the engine reaches %s through this bond",
				name, h.Label())
		}
	}
	for _, member := range want.Members.Items() {
		nic, err := h.NIC(member)
		if err != nil {
			return change, client.Invalid("members", "has %q, but %s has only %s", member, h.Label(), h.Interfaces())
		}
		for _, other := range h.NICs {
			if other.Name != want.Name.Get() && slices.Contains(client.Value(other.Bonding).Members, site.Named{ID: nic.ID}) {
				return change, client.Invalid("members", "has %s, which is a member of %s on %s", member, other.Name, h.Label())
			}
		}
	}
	return change, move(&change, h, h.On(want.Members.Items()...), want, want.Name.Get())
}

// move takes networks to an interface, if the bond's takes_over names them all.
func move(change *site.Rewiring, h wiring.Host, carried []site.Attachment, bond model, to string) error {
	for _, attachment := range carried {
		if name := client.Value(h.Network(attachment.Network.RefID()).Name); !slices.Contains(bond.TakesOver.Items(), name) {
			return client.Invalid("takes_over", "does not name network %q, which is on %s of %s. "+
				"Name it to have it moved to %s, or take it from there first", name, h.NameOf(attachment.NIC.ID), h.Label(), to)
		}
		if !attachment.InSync { // the move would give it the engine's settings in place of the host's
			return client.Invalid("takes_over", "names %s, which is out of sync on %s. Put that right first",
				namesOf(h, []site.Attachment{attachment}), h.Label())
		}
		change.Move(attachment, to)
	}
	return nil
}

func namesOf(h wiring.Host, attachments []site.Attachment) string {
	var names []string
	for _, attachment := range attachments {
		names = append(names, fmt.Sprintf("network %q", client.Value(h.Network(attachment.Network.RefID()).Name)))
	}
	return lifecycle.Few(names)
}
