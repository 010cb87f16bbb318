package subnet

import (
	"context"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
	sdnnetwork "terraform-provider-zvirt/resources/sdn/network"
	"terraform-provider-zvirt/resources/sdn/router"
)

func uses(m model) []lifecycle.Use { return []lifecycle.Use{{ID: m.NetworkID, At: attr.NetworkID}} }

// users leaves out VMs, from under which the service lets a subnet go.
func users(ctx context.Context, e engine, m model) ([]lifecycle.User, error) {
	users, err := router.WithGatewayOn(ctx, e.SDN, m.NetworkID.Get())
	if err != nil {
		return nil, err
	}
	ports, err := e.SDN.Ports(ctx, m.NetworkID.Get())
	for _, port := range ports {
		if port.IsInterface() {
			users = append(users, lifecycle.User{ID: port.ID, Label: port.String()})
		}
	}
	return users, err
}

// refuseAheadOfNetwork keeps the subnet for the users of a network whose own destroy, which comes next, they would stop.
func refuseAheadOfNetwork(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	id := a.Prior.NetworkID.Get()
	if !a.Destroys(id) {
		return nil
	}
	look := func() ([]lifecycle.User, error) { return sdnnetwork.UsersOf(ctx, e.Run, id) }
	if _, staying, _ := a.Staying(e.Run, id, look); len(staying) > 0 { // what cannot be read is left to that destroy
		return fmt.Errorf("its network is to be destroyed, but %s stays on it. The subnet was left untouched", staying[0].Label)
	}
	return nil
}

// checkReplacement refuses a replacement under a gateway: a network has one subnet, so the old one cannot wait for the router.
func checkReplacement(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Predecessor == "" || !p.Planned.NetworkID.IsKnown() {
		return nil
	}
	old, err := e.SDN.Subnet(ctx, p.Predecessor)
	if err != nil || old.NetworkID != p.Planned.NetworkID.Get() {
		return client.UnlessGone(err)
	}
	routers, err := router.WithGatewayOn(ctx, e.SDN, old.NetworkID)
	for _, user := range routers {
		if !e.WillDestroy(user.ID) {
			p.Errorf(nil, "Subnet under a gateway", "Subnet %s cannot be replaced while %s has its gateway on it. "+
				"Remove its gateway in an apply of its own first.", p.Predecessor, user.Label)
		}
	}
	return err
}
