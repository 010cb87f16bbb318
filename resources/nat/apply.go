package nat

import (
	"context"
	"errors"
	"fmt"
	"time"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// The same apply may be removing the rule that is in the way, or making the port of a floating IP, in parallel.
const conflictWait, portWait = 2 * time.Second, 30 * time.Second

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	rule := a.Planned.rule()
	rule.ID = ovn.NewID()
	_ = a.Made(rule.ID, nil) // the last look after a failure tells whether it exists
	return write(ctx, engine, a, rule, engine.OVN.CreateNAT)
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	rule := a.Planned.rule()
	if a.Prior.Name.IsNull() && a.Planned.Name.IsNull() {
		current, err := engine.OVN.NATRule(ctx, a.Prior.RouterID.Get(), rule.ID)
		if err != nil {
			return err
		}
		rule.Name = current.Name
	}
	return write(ctx, engine, a, rule, engine.OVN.UpdateNAT)
}

func write(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model], rule ovn.NAT, commit func(context.Context, string, ovn.NAT) error) error {
	routerID := a.Planned.RouterID.Get()
	defer resources.Shared[ledger](engine).strike(routerID, rule)
	attempt := func() error { return commit(ctx, routerID, rule) }
	err := engine.Insist(ctx, conflictWait, ovn.ErrConflict, attempt)
	if errors.Is(err, ovn.ErrNoPort) {
		err = engine.Insist(ctx, portWait, ovn.ErrNoPort, attempt)
	}
	switch {
	case errors.Is(err, ovn.ErrNoPort):
		return resources.Blame(schema.At("logical_ip"), errors.New(err.Error()+": name them in depends_on"))
	case errors.Is(err, ovn.ErrConflict):
		return resources.Blame(schema.At("external_ip"), fmt.Errorf("%w. Change one of the two, or apply again if this apply has changed or removed the other", err))
	default:
		return resources.Fields{}.Blame(err)
	}
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return engine.OVN.DeleteNAT(ctx, a.Prior.RouterID.Get(), a.Prior.ID.Get())
}
