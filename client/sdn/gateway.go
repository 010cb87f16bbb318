package sdn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
)

// checkGateway finds what would make the service refuse gateway, which may be nil, or make it clash with a rule.
func (c *Client) checkGateway(ctx context.Context, gateway *Gateway, routerID string) error {
	if gateway == nil {
		return nil
	}
	if err := c.CheckGateway(ctx, gateway, routerID); err != nil {
		return err
	}
	return c.checkUnclaimed(ctx, gateway.NetworkID, gateway.Address, routerID)
}

// CheckGateway fails with a *client.InvalidError for a gateway that cannot work, and with ErrInUse while a port has its address.
func (c *Client) CheckGateway(ctx context.Context, gateway *Gateway, routerID string) error {
	subnet, err := c.subnetFor(ctx, gateway.NetworkID, gateway.FixedIP)
	switch {
	case err != nil:
		return err
	case subnet.GatewayIP == "":
		return client.Invalid("subnet_id", "names a subnet without gateway_ip, which the router needs as its next hop")
	case address(subnet.GatewayIP) == address(gateway.Address):
		return client.Invalid("ip_address", "%s is the subnet's gateway_ip, the router's own next hop; choose another", gateway.Address)
	}
	attached, err := c.Ports(ctx, subnet.NetworkID)
	if holder, taken := holderOf(gateway.Address, attached); taken && (holder.Owner != gatewayOwner || holder.DeviceID != routerID) {
		return fmt.Errorf("address %s is %w by %s; choose another", gateway.Address, ErrInUse, holder)
	}
	return err
}

// changeGateway removes the old gateway and adds the new, since the service can
// do neither in place. If the new one is refused, the old one is put back.
func (c *Client) changeGateway(ctx context.Context, router Router, gateway *Gateway) error {
	if err := c.checkGateway(ctx, gateway, router.ID); err != nil {
		return err
	}
	old, err := c.portsOf(ctx, router.ID, gatewayOwner)
	for _, port := range old {
		err = cmp.Or(err, c.detach(ctx, router.ID, port.ID))
	}
	if err != nil || gateway == nil {
		return err
	}
	if err = c.addGateway(ctx, router, gateway); err == nil || router.Gateway == nil {
		return err
	}
	ctx, cancel := cleanupContext(ctx)
	defer cancel()
	return errors.Join(err, c.addGateway(ctx, router, router.Gateway))
}

func (c *Client) addGateway(ctx context.Context, router Router, gateway *Gateway) error {
	fixed := FixedIP{strings.ToLower(gateway.SubnetID), spelled(gateway.Address)}
	link := gatewayJSON{NetworkID: strings.ToLower(gateway.NetworkID), Addresses: []FixedIP{fixed}}
	change := routerJSON{Enabled: router.enabled, Gateway: &link}
	if slices.ContainsFunc(router.Routes, gateway.provides) {
		// A default route of the user's has to make way. The service takes no other default route in this write either.
		change.Routes = slices.DeleteFunc(slices.Clone(router.Routes), func(route Route) bool {
			return prefix(route.Destination).Bits() == 0
		})
	}
	return holding[Network](ctx, c, gateway.NetworkID, func() error {
		return routers.putOnce(ctx, c, router.ID, change, func(now Router) bool { return gateway.equal(now.Gateway) })
	})
}
