package sdn

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/transport"
)

// Interface joins a router to a subnet. Its ID is that of its port.
type Interface struct {
	ID, RouterID, NetworkID string
	FixedIP
}

// Interfaces lists a router's interfaces. A router that is gone has none.
func (c *Client) Interfaces(ctx context.Context, routerID string) ([]Interface, error) {
	found, err := c.portsOf(ctx, routerID, interfaceOwner)
	var interfaces []Interface
	for _, port := range found {
		interfaces = append(interfaces, Interface{port.ID, port.DeviceID, port.NetworkID, port.IP()})
	}
	return interfaces, err
}

// Interface reads one of a router's interfaces, by its own id or that of its subnet.
func (c *Client) Interface(ctx context.Context, routerID, id string) (Interface, error) {
	interfaces, err := c.Interfaces(ctx, routerID)
	at := slices.IndexFunc(interfaces, func(i Interface) bool {
		return strings.EqualFold(i.ID, id) || id != "" && strings.EqualFold(i.SubnetID, id)
	})
	if at < 0 {
		return Interface{}, cmp.Or(err, fmt.Errorf("interface %s of router %s: %w", id, routerID, client.ErrNotFound))
	}
	return interfaces[at], nil
}

// AddInterface joins a router to a subnet at the subnet's gateway_ip.
func (c *Client) AddInterface(ctx context.Context, routerID, subnetID string) (made Interface, err error) {
	path, err := routers.pathOf(routerID)
	if err != nil {
		return Interface{}, err
	}
	subnet, err := c.Subnet(ctx, subnetID)
	if err != nil {
		return Interface{}, referred("subnet_id", subnetID, err)
	}
	landed := func(ctx context.Context) (bool, error) {
		found, err := c.Interface(ctx, routerID, subnet.ID)
		made.ID = found.ID
		return err == nil, client.UnlessGone(err)
	}
	err = holding[Router](ctx, c, routerID, func() error {
		if err := c.checkInterface(ctx, routerID, subnet); err != nil {
			return err
		}
		var reply struct {
			PortID string `json:"port_id"` // Its "id" is the router's.
		}
		request := transport.Request{Method: http.MethodPut, URL: path + "/add_router_interface", Landed: landed}
		err := c.send(ctx, request, wrap("subnet_id", subnet.ID), &reply)
		if made.ID = cmp.Or(made.ID, reply.PortID); err == nil && made.ID == "" {
			err = fmt.Errorf("%w: it has no port_id", errUnreadable)
		}
		return settle(ctx, err, landed)
	})
	if err != nil {
		return Interface{}, err
	}
	return Interface{made.ID, strings.ToLower(routerID), subnet.NetworkID, FixedIP{subnet.ID, subnet.GatewayIP}}, nil
}

// checkInterface also makes sure that an interface found after a lost reply is ours.
func (c *Client) checkInterface(ctx context.Context, routerID string, subnet Subnet) error {
	if subnet.GatewayIP == "" {
		return client.Invalid("subnet_id", "names a subnet without gateway_ip, which is the address that the interface takes")
	}
	attached, err := c.Ports(ctx, subnet.NetworkID)
	for _, port := range attached {
		if port.Owner == interfaceOwner && strings.EqualFold(port.DeviceID, routerID) {
			return fmt.Errorf("subnet %s is %w: the router is on it already; import that interface as %s/%s",
				subnet.ID, ErrInUse, port.DeviceID, port.ID)
		}
		if port.has(subnet.GatewayIP) {
			return fmt.Errorf("the subnet's gateway_ip %s is %w by %s", subnet.GatewayIP, ErrInUse, port)
		}
	}
	return err
}

// RemoveInterface removes an interface, named as for Interface. It never takes the gateway for one.
func (c *Client) RemoveInterface(ctx context.Context, routerID, id string) error {
	return holding[Router](ctx, c, routerID, func() error {
		found, err := c.Interface(ctx, routerID, id)
		if err != nil {
			return client.UnlessGone(err)
		}
		return c.detach(ctx, routerID, found.ID)
	})
}

// detach goes by port: by subnet, the service answers 500 even when it has succeeded.
func (c *Client) detach(ctx context.Context, routerID, portID string) error {
	path, err := routers.pathOf(routerID)
	if err != nil {
		return err
	}
	request := transport.Request{Method: http.MethodPut, URL: path + "/remove_router_interface", Repeatable: true}
	return client.UnlessGone(orGone(c.send(ctx, request, wrap("port_id", portID), nil), portID))
}
