package live

import (
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/sdn"
)

func (w *sweeper) sdn() error {
	ctx, service := w.ctx, w.engine.SDN
	routers, err := service.Routers(ctx, "")
	problems := []error{each(w, "router", routers, err, func(r sdn.Router) string { return r.Name }, func(r sdn.Router) error {
		interfaces, err := service.Interfaces(ctx, r.ID)
		for _, attached := range interfaces {
			err = errors.Join(err, service.RemoveInterface(ctx, r.ID, attached.ID))
		}
		return errors.Join(err, w.balancers(r.ID), service.DeleteRouter(ctx, r.ID))
	})}
	copies, err := w.engine.Networks.List(ctx)
	problems = append(problems, each(w, "network", copies, err, func(n network.Network) string { return client.Value(n.Name) },
		func(n network.Network) error { return w.engine.Networks.Delete(ctx, n.ID) }))
	networks, err := service.Networks(ctx, "")
	problems = append(problems, each(w, "SDN network", networks, err, func(n sdn.Network) string { return n.Name },
		func(n sdn.Network) error {
			return errors.Join(w.engine.Orphans.Delete(ctx, n.ID, sdn.Port.IsNIC), service.DeleteNetwork(ctx, n.ID))
		}))
	if w.securityGroups() != nil { // one that another's rule names can go once that has
		problems = append(problems, w.securityGroups())
	}
	return errors.Join(problems...)
}

// balancers deletes the rows that would outlive a router.
func (w *sweeper) balancers(routerID string) error {
	if !withOVN.isOn() {
		return nil
	}
	ctx, db := w.ctx, w.engine.OVN
	balancers, err := db.Balancers(ctx, routerID)
	for _, balancer := range balancers {
		err = errors.Join(err, db.DeleteBalancer(ctx, routerID, balancer.ID))
	}
	rules, listing := db.NATRules(ctx, routerID)
	for _, rule := range rules {
		err = errors.Join(err, db.DeleteNAT(ctx, routerID, rule.ID))
	}
	return errors.Join(err, listing)
}

func (w *sweeper) securityGroups() error {
	groups, err := w.engine.SDN.SecurityGroups(w.ctx, "")
	return each(w, "security group", groups, err, func(g sdn.SecurityGroup) string { return g.Name },
		func(g sdn.SecurityGroup) error { return w.engine.SDN.DeleteSecurityGroup(w.ctx, g.ID) })
}
