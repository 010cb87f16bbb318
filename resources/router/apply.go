package router

import (
	"context"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
)

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return thenChassis(ctx, engine, a, func() error {
		made, err := engine.SDN.CreateRouter(ctx, sdn.Router{Name: a.Planned.Name.Get(), Gateway: a.Planned.link(), Routes: a.Planned.routes()})
		_ = a.Made(made.ID, nil) // an id comes with an error only if the router is there
		return err
	})
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return thenChassis(ctx, engine, a, func() error {
		want, err := engine.SDN.Router(ctx, a.Prior.ID.Get())
		if err != nil {
			return err
		}
		want.Name, want.Routes = a.Planned.Name.Or(want.Name), a.Delta().routes()
		if relinks(&a.Change) {
			want.Gateway = a.Planned.link()
		}
		// From here on the gateway may be there, and the last look after a failure must see it.
		if a.Prior.Gateway.IsNull() {
			a.Done("gateway")
		}
		_, err = engine.SDN.UpdateRouter(ctx, want)
		return err
	})
}

// thenChassis makes sure of OVN before write, which may cost a gateway its chassis.
func thenChassis(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model], write func() error) error {
	needed := writesChassis(&a.Change)
	if needed {
		if err := engine.OVN.Reach(ctx); err != nil {
			return resources.Blame(chassisPath, err)
		}
	}
	if err := write(); err != nil {
		if hosts := a.Prior.chassis(); len(hosts) > 0 && relinks(&a.Change) {
			recovery, cancel := a.Recovery()
			defer cancel()
			// The old gateway may have been put back. If this fails too, the next plan shows it.
			_ = engine.OVN.SetGatewayChassis(recovery, a.Prior.ID.Get(), hosts)
		}
		return fields.Blame(err)
	}
	a.Done("name", "gateway", "routes")
	if !needed {
		return nil
	}
	err := engine.OVN.SetGatewayChassis(ctx, a.State.ID.Get(), a.Planned.chassis())
	return resources.Blame(chassisPath, resources.While("placing its gateway", resources.OtherDatabase(err)))
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return engine.SDN.DeleteRouter(ctx, a.Prior.ID.Get())
}
