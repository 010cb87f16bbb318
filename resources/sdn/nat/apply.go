package nat

import (
	"context"
	"errors"
	"fmt"
	"time"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
)

// The same apply may be removing the rule that is in the way, or making the port of a floating IP, in parallel.
const conflictWait, portWait = 2 * time.Second, 30 * time.Second

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	rule := a.Planned.rule()
	rule.ID = ovn.NewID()
	_ = a.Made(rule.ID, nil) // the last look after a failure tells whether it exists
	return write(ctx, e, a, rule, e.OVN.CreateNAT)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	rule := a.Planned.rule()
	if a.Prior.Name.IsNull() && a.Planned.Name.IsNull() {
		current, err := e.OVN.NATRule(ctx, a.Prior.RouterID.Get(), rule.ID)
		if err != nil {
			return err
		}
		rule.Name = current.Name
	}
	return write(ctx, e, a, rule, e.OVN.UpdateNAT)
}

func write(
	ctx context.Context, e engine, a *lifecycle.Apply[model], rule ovn.NAT, commit func(context.Context, string, ovn.NAT) error,
) error {
	routerID := a.Planned.RouterID.Get()
	defer unwritten.With(e.Run, func(rules map[entry]ovn.NAT) { delete(rules, entry{routerID, translation(rule)}) })
	attempt := func() error { return commit(ctx, routerID, rule) }
	err := e.Insist(ctx, conflictWait, ovn.ErrConflict, attempt)
	if errors.Is(err, ovn.ErrNoPort) {
		if latest := e.Insist(ctx, portWait, ovn.ErrNoPort, attempt); latest == nil || ctx.Err() == nil {
			err = latest
		}
	}
	switch {
	case errors.Is(err, ovn.ErrNoPort):
		return lifecycle.Blame(attr.LogicalIP, errors.New(err.Error()+": name them in depends_on"))
	case errors.Is(err, ovn.ErrConflict):
		return lifecycle.Blame(attr.ExternalIP,
			fmt.Errorf("%w. Change one of the two, or apply again if this apply has changed or removed the other", err))
	default:
		return mapping.Paths{}.Blame(err)
	}
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.OVN.DeleteNAT(ctx, a.Prior.RouterID.Get(), a.Prior.ID.Get())
}
