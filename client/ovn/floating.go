package ovn

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
)

const deviceKey = "ovirt_device_id"

func (db *connection) markDetached(ctx context.Context, routerID string, rules []NAT) error {
	for i, rule := range rules {
		if rule.Type != FloatingIP {
			continue
		}
		port, err := db.readPort(ctx, rule.PortID)
		rightPort := rule.PortID
		if err == nil && !port.hasAddress(rule.LogicalIP) {
			rightPort, err = db.tiedPort(ctx, routerID, rule, rule)
		}
		gone := errors.Is(err, client.ErrNotFound) || errors.Is(err, ErrNoPort)
		if err != nil && !gone {
			return err
		}
		rules[i].Detached = gone || rightPort != rule.PortID
	}
	return nil
}

// tiedPort finds the port of a floating IP. Tenants reuse addresses, so a network
// behind another router never counts. One behind no router counts if it is the
// only match, because its interface may be in the making.
func (db *connection) tiedPort(ctx context.Context, routerID string, rule, old NAT) (string, error) {
	if rule.Type != FloatingIP {
		return "", nil
	}
	var switches []switchRow
	var ports []portRow
	if err := db.read(ctx, selectInto(&switches, switchTable), selectInto(&ports, portTable)); err != nil {
		return "", err
	}
	byID := map[string]portRow{}
	for _, port := range ports {
		byID[port.UUID] = port
	}
	var behind, unrouted []string
	for _, network := range switches {
		var routers, holders []string
		for _, id := range network.Ports {
			if port := byID[id]; port.Type == "router" {
				routers = append(routers, port.ExternalIDs[deviceKey])
			} else if port.hasAddress(rule.LogicalIP) {
				holders = append(holders, port.Name)
			}
		}
		if slices.Contains(routers, routerID) {
			behind = append(behind, holders...)
		} else if len(routers) == 0 {
			unrouted = append(unrouted, holders...)
		}
	}
	switch {
	case len(behind) == 1:
		return behind[0], nil
	case old.LogicalIP == rule.LogicalIP && slices.ContainsFunc(ports, func(port portRow) bool { return port.Name == old.PortID }):
		return old.PortID, nil
	case len(behind) == 0 && len(unrouted) == 1:
		return unrouted[0], nil
	}
	return "", fmt.Errorf("floating IP for %s: %w. Create the VM with that fixed_ip, and the router's interface, first",
		rule.LogicalIP, ErrNoPort)
}

func (p portRow) hasAddress(ip string) bool {
	words := strings.Fields(strings.Join(p.Addresses, " ") + " " + valueOf(p.DynamicAddresses))
	return slices.ContainsFunc(words, func(word string) bool { return span(word) == span(ip) })
}
