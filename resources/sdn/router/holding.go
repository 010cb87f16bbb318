package router

import (
	"context"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
)

// WithGatewayOn returns the routers whose gateway is on a network. Each gives up its subnet together with it.
func WithGatewayOn(ctx context.Context, service *sdn.Client, networkID string) (users []lifecycle.User, err error) {
	ports, err := service.Ports(ctx, networkID)
	for _, port := range ports {
		if port.IsGateway() {
			users = append(users, lifecycle.User{ID: port.DeviceID, Label: "router " + port.DeviceID, Via: networkID})
		}
	}
	return users, err
}

func uses(m model) []lifecycle.Use {
	gateway := m.Gateway.Get()
	address := gateway.Address.Get()
	return []lifecycle.Use{
		{ID: gateway.NetworkID, At: attr.Gateway}, {ID: address.SubnetID, At: attr.Gateway}, {ID: address.IP, At: attr.Gateway},
	}
}

// users leaves out the NAT rules, which go with their router.
func users(ctx context.Context, e engine, m model) (users []lifecycle.User, err error) {
	interfaces, err := e.SDN.Interfaces(ctx, m.ID.Get())
	for _, each := range interfaces {
		users = append(users, lifecycle.User{ID: each.ID, Label: "its interface on subnet " + each.SubnetID})
	}
	return users, err
}

func rename(ctx context.Context, e engine, m model, name string) error {
	router, err := e.SDN.Router(ctx, m.ID.Get())
	if router.Name = name; err == nil {
		_, err = e.SDN.UpdateRouter(ctx, router)
	}
	return err
}
