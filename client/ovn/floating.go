package ovn

import (
	"fmt"
	"maps"
	"slices"
)

// tiedPort finds the port of a floating IP. Tenants reuse addresses, so a network
// behind another router never counts. One behind no router counts if it is the
// only match, because its interface may be in the making.
func (t *topology) tiedPort(router routerRow, rule, old NAT) (string, error) {
	if rule.Type != FloatingIP {
		return "", nil
	}
	holders := func(networks []switchRow) (names []string) {
		for _, network := range networks {
			if port := t.holder(network, rule.LogicalIP); port.UUID != "" && port.Type != routerPort {
				names = append(names, port.Name)
			}
		}
		return names
	}
	behind, unrouted := holders(t.inside(router)), holders(where(t.switches, func(network switchRow) bool {
		return t.portOn(network, func(port portRow) bool { return port.Type == routerPort }).UUID == ""
	}))
	switch {
	case len(behind) == 1:
		return behind[0], nil
	case old.LogicalIP == rule.LogicalIP && t.hasPort(old.PortID):
		return old.PortID, nil
	case len(behind) == 0 && len(unrouted) == 1:
		return unrouted[0], nil
	}
	return "", fmt.Errorf("floating IP for %s: %w. Create the VM with that fixed_ip, and the router's interface, first",
		rule.LogicalIP, ErrNoPort)
}

func (t *topology) hasPort(name string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(t.ports)), func(port portRow) bool { return port.Name == name })
}
