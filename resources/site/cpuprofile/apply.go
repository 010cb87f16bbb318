package cpuprofile

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return a.Made(e.Profiles.Create(ctx, toEngine(a.Planned)))
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	id, change := a.Prior.ID.Get(), toEngine(a.Delta())
	lifts := a.Changed(attr.QoSID) && a.Planned.QoSID.IsNull()
	if !lifts {
		return e.Profiles.Update(ctx, id, change)
	}
	if change.QoS = nil; a.Changed(attr.Name, attr.Description) {
		if err := e.Profiles.Update(ctx, id, change); err != nil {
			return err
		}
		a.Done(attr.Name, attr.Description)
	}
	cluster, err := e.Clusters.Get(ctx, a.Prior.ClusterID.Get())
	if err == nil {
		err = e.Profiles.Lift(ctx, cluster.DataCenter.ID, id)
	}
	return lifecycle.Blame(attr.QoSID, lifecycle.While("lifting its limit", err))
}

// remove first deletes what a failed update may have left, since nothing would lead to that afterwards.
func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	cluster, err := e.Clusters.Get(ctx, a.Prior.ClusterID.Get())
	if err == nil {
		err = e.Profiles.AbandonLift(ctx, cluster.DataCenter.ID, a.Prior.ID.Get())
	}
	if client.UnlessGone(err) != nil {
		return lifecycle.While("looking for a QoS of its own", err)
	}
	return e.Profiles.Delete(ctx, a.Prior.ID.Get())
}
