package router

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/northbound"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return thenChassis(ctx, e, a, func() error {
		made, err := e.SDN.CreateRouter(ctx, sdn.Router{Name: a.Planned.Name.Get(), Gateway: a.Planned.link(), Routes: a.Planned.routes()})
		_ = a.Made(made.ID, nil) // an id comes with an error only if the router is there
		return err
	})
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return thenChassis(ctx, e, a, func() error {
		want, err := e.SDN.Router(ctx, a.Prior.ID.Get())
		if err != nil {
			return err
		}
		want.Name, want.Routes = a.Planned.Name.Or(want.Name), a.Delta().routes()
		if relinks(&a.Change) {
			want.Gateway = a.Planned.link()
		}
		// From here on the gateway may be there, and the last look after a failure must see it.
		if a.Prior.Gateway.IsNull() {
			a.Done(attr.Gateway)
		}
		_, err = e.SDN.UpdateRouter(ctx, want)
		return err
	})
}

// thenChassis makes sure of OVN before write, which may cost a gateway its chassis.
func thenChassis(ctx context.Context, e engine, a *lifecycle.Apply[model], write func() error) error {
	needed := writesChassis(&a.Change)
	if needed {
		if err := e.OVN.Reach(ctx); err != nil {
			return lifecycle.Blame(chassisPath, err)
		}
	}
	if err := write(); err != nil {
		if hosts := a.Prior.chassis(); len(hosts) > 0 && relinks(&a.Change) {
			recovery, cancel := a.Recovery()
			defer cancel()
			// The old gateway may have been put back, or the new one be there. If this fails too, the next plan shows it.
			now, _ := e.SDN.Router(recovery, a.Prior.ID.Get())
			if link := a.Planned.link(); link != nil && now.Gateway != nil && *now.Gateway == *link {
				hosts = a.Planned.chassis()
			}
			_ = e.OVN.SetGatewayChassis(recovery, a.Prior.ID.Get(), hosts)
		}
		return paths.Blame(err)
	}
	a.Done(attr.Name, attr.Gateway, attr.Routes)
	if !needed {
		return nil
	}
	err := e.OVN.SetGatewayChassis(ctx, a.State.ID.Get(), a.Planned.chassis())
	return lifecycle.Blame(chassisPath, lifecycle.While("placing its gateway", northbound.OtherDatabase(err)))
}

// remove also deletes the router's load balancers and pat rules, whose rows would outlive it.
func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	id := a.Prior.ID.Get()
	// Without OVN they stay, until their own resources are destroyed.
	balancers, _ := e.OVN.Balancers(ctx, id)
	rules, _ := e.OVN.NATRules(ctx, id)
	err := e.SDN.DeleteRouter(ctx, id)
	if err != nil {
		return err
	}
	for _, balancer := range balancers {
		err = errors.Join(err, e.OVN.DeleteBalancer(ctx, id, balancer.ID))
	}
	for _, rule := range rules {
		if rule.Type == ovn.PAT {
			err = errors.Join(err, e.OVN.DeleteNAT(ctx, id, rule.ID))
		}
	}
	if err != nil {
		a.Warnf(nil, "Load balancers left behind", "Router %s is deleted, but not all that it had: %s", id, lifecycle.Sentence(err))
	}
	return nil
}
