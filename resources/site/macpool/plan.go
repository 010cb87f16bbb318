package macpool

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Addresses are compared as text, since they all have one length and are in lower case.
func overlap(a, b site.MACRange) bool { return a.From <= b.To && b.From <= a.To }

func describe(r site.MACRange) string { return r.From + " to " + r.To }

func validate(config model, d *schema.Diagnostics) {
	if config.Ranges.IsKnown() && len(config.Ranges.Get()) == 0 {
		d.Errorf(attr.Ranges, "No range", "A MAC pool needs at least one range.")
	}
	ranges := config.knownRanges()
	for i, r := range ranges {
		earlier := slices.IndexFunc(ranges[:i], func(other site.MACRange) bool { return overlap(r, other) })
		switch {
		case r.From > r.To:
			d.Errorf(attr.Ranges, "Reversed range", "The range %s ends before it starts. Swap from and to.", describe(r))
		case r.From[:2] != r.To[:2]:
			d.Errorf(attr.Ranges, "Multicast addresses in a range", "The range %s takes in addresses whose first byte is odd, "+
				"which no NIC can have. Give from and to the same first byte.", describe(r))
		case earlier >= 0:
			d.Errorf(attr.Ranges, "Overlapping ranges", "The ranges %s and %s overlap. Merge them into one.",
				describe(ranges[earlier]), describe(r))
		}
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation == lifecycle.Destroy || !p.Changed(attr.Ranges) || !p.Planned.Name.IsKnown() {
		return nil
	}
	pools, err := e.Pools.List(ctx)
	for _, other := range pools {
		ranges := client.Value(other.Ranges).Items
		taken := slices.IndexFunc(ranges, func(theirs site.MACRange) bool {
			return slices.ContainsFunc(p.Planned.knownRanges(), func(ours site.MACRange) bool { return overlap(ours, theirs) })
		})
		// A namesake is the pool that this one replaces or adopts, or else is refused for its name.
		isNamesake := client.Value(other.Name) == p.Planned.Name.Get()
		if taken < 0 || other.ID == p.Prior.ID.Get() || isNamesake && other.ID != p.Predecessor {
			continue
		}
		clusters, err := e.Pools.Clusters(ctx, other.ID)
		switch {
		case err != nil:
			return err
		case other.ID != p.Predecessor:
			p.Obstaclef(e.Outlook(other.ID, e.WillDestroy(other.ID) && len(clusters) == 0), attr.Ranges, "Range of another pool",
				"MAC pool %q has the range %s, and pools cannot overlap. Choose other addresses, "+
					"or take these from that pool in an apply of its own first.", client.Value(other.Name), describe(ranges[taken]))
		case len(clusters) > 0: // the old pool stays until they have the new one
			p.Errorf(attr.Ranges, "MAC pool in use", "This plan replaces MAC pool %q, which keeps the range %s for as long as "+
				"cluster %q has it. Choose other addresses, or give its clusters another pool in an apply of its own first.",
				client.Value(other.Name), describe(ranges[taken]), clusters[0].Name)
		}
	}
	return err
}
