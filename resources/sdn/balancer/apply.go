package balancer

import (
	"context"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/lifecycle"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	id := ovn.NewID()
	_ = a.Made(id, nil) // the last look after a failure tells whether it exists
	claim := a.Planned.claim(id)
	return paths.Blame(claim.Write(ctx, e, func() error { return e.OVN.CreateBalancer(ctx, claim.RouterID, a.Planned.toOVN(id)) }))
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	want := a.Planned.toOVN(a.Prior.ID.Get())
	claim := a.Planned.claim(want.ID)
	current, _, err := e.OVN.Balancer(ctx, claim.RouterID, want.ID)
	if err != nil {
		return err
	}
	// What the manifest has never named is someone else's.
	if a.Prior.Name.IsNull() && a.Planned.Name.IsNull() {
		want.Name = current.Name
	}
	if a.Prior.HealthCheck.IsNull() && a.Planned.HealthCheck.IsNull() {
		want.HealthCheck = current.HealthCheck
	}
	err = claim.Write(ctx, e, func() error { return e.OVN.UpdateBalancer(ctx, claim.RouterID, want) })
	return paths.Blame(err)
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.OVN.DeleteBalancer(ctx, a.Prior.RouterID.Get(), a.Prior.ID.Get())
}
