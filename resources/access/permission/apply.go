package permission

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lifecycle"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	holder, err := holderOf(ctx, e, a.Planned)
	if err != nil {
		return err
	}
	object, request := a.Planned.object(), a.Planned.grantTo(holder)

	// The engine would give two resources that ask for the same grant one id, so look again, one at a time.
	unlock, err := client.Lock[access.Permission](ctx, e, object.ID+request.Role.ID+holder.ID)
	if err != nil {
		return err
	}
	defer unlock()
	if twin, err := e.Permissions.SameGrant(ctx, object, request); err == nil {
		return fmt.Errorf("it already exists as %s/%s/%s, which was left untouched. "+
			"Another zvirt_permission may grant the same: keep only one", object.Type, object.ID, twin.ID)
	} else if !errors.Is(err, client.ErrNotFound) {
		return err
	}
	grant, err := e.Permissions.Grant(ctx, object, request)
	if errors.Is(err, client.ErrNotFound) {
		return lifecycle.Blame(attr.ObjectID, lifecycle.While("reading "+object.Type+" "+object.ID, err))
	}
	return a.Made(client.Value(grant).ID, err)
}

// update has nothing to send. It runs only when a manifest gives the name of a holder that could not be read.
func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	_, err := holderOf(ctx, e, a.Planned)
	return err
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.Permissions.Revoke(ctx, a.Prior.ID.Get())
}
