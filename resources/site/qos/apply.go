package qos

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/resources/lifecycle"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return a.Made(e.QoSs.Create(ctx, a.Planned.DataCenterID.Get(), toEngine(a.Planned)))
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.QoSs.Update(ctx, a.Prior.DataCenterID.Get(), a.Prior.ID.Get(), toEngine(a.Delta()))
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	isUnused := func(ctx context.Context) error { return refuseUsers(ctx, e, a.Prior) }
	if err := isUnused(ctx); err != nil {
		return err
	}
	return e.QoSs.Delete(ctx, a.Prior.DataCenterID.Get(), a.Prior.ID.Get(), isUnused)
}

func refuseUsers(ctx context.Context, e engine, m model) error {
	users, err := users(ctx, e, m)
	var labels []string
	for _, user := range users {
		labels = append(labels, user.Label)
	}
	if slices.Sort(labels); len(labels) > 0 {
		return fmt.Errorf("it is in use, and the engine would lift the limits of %s, so it was left untouched. "+
			"Take it from there first", lifecycle.Few(labels))
	}
	return lifecycle.While("looking for its users", err)
}
