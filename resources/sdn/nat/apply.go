package nat

import (
	"context"
	"errors"
	"time"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
)

// portWait is how long the same apply gets to make the port of a floating IP, in parallel.
const portWait = 30 * time.Second

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	rule := a.Planned.rule()
	rule.ID = ovn.NewID()
	_ = a.Made(rule.ID, nil) // the last look after a failure tells whether it exists
	return write(ctx, e, a, rule, e.OVN.CreateNAT)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	rule := a.Planned.rule()
	if a.Prior.Name.IsNull() && a.Planned.Name.IsNull() {
		current, _, err := e.OVN.NATRule(ctx, a.Prior.RouterID.Get(), rule.ID)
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
	claim := a.Planned.claim(rule.ID)
	err := claim.Write(ctx, e, func() error {
		return e.Insist(ctx, portWait, ovn.ErrNoPort, func() error { return commit(ctx, claim.RouterID, rule) })
	})
	if errors.Is(err, ovn.ErrNoPort) {
		return lifecycle.Blame(attr.LogicalIP, errors.New(err.Error()+": name them in depends_on"))
	}
	return mapping.Paths{}.Blame(err)
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.OVN.DeleteNAT(ctx, a.Prior.RouterID.Get(), a.Prior.ID.Get())
}
