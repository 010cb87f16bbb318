package router

import (
	"context"
	"slices"
	"strings"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/schema"
)

// warnOfUnreachableHops names the routes that OVN ignores. A new router cannot be judged, since its interfaces come later.
func warnOfUnreachableHops(ctx context.Context, e engine, d *schema.Diagnostics, m model) error {
	if len(m.routes()) == 0 {
		return nil
	}
	reached, err := e.SDN.SubnetsOf(ctx, m.ID.Get())
	if err != nil {
		return err
	}
	for _, route := range m.routes() {
		isOn := func(subnet sdn.Subnet) bool { return subnet.Contains(route.NextHop) }
		if !slices.ContainsFunc(reached, isOn) && !strings.HasPrefix(route.NextHop, "fe80:") {
			d.Warnf(attr.Routes, "Next hop out of reach", "The route to %s carries nothing while router %s has neither an interface nor "+
				"its gateway on the subnet of %s.", route.Destination, m.ID.Get(), route.NextHop)
		}
	}
	return nil
}
