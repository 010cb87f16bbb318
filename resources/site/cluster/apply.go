package cluster

import (
	"cmp"
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	settings, err := e.request(ctx, a.Planned, newCluster)
	if err != nil {
		return err
	}
	return a.Made(e.Clusters.Create(ctx, settings))
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	now, err := e.Clusters.Settings(ctx, a.Prior.ID.Get())
	if err != nil {
		return err
	}
	change, err := e.request(ctx, a.Delta(), *now)
	if err != nil {
		return err
	}
	return e.Clusters.Update(ctx, now.ID, change)
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if err := e.emptiness().Holds(a.Prior.ID.Get())(ctx); err != nil {
		return err
	}
	return e.Clusters.Delete(ctx, a.Prior.ID.Get())
}

func (e engine) request(ctx context.Context, m model, now site.ClusterSettings) (s site.ClusterSettings, err error) {
	if s = toEngine(m, now); m.SchedulingPolicy.IsKnown() {
		s.SchedulingPolicy, err = e.schedulingPolicy(ctx, m.SchedulingPolicy.Get())
	}
	return s, mapping.Paths{}.Blame(err)
}

func (e engine) schedulingPolicy(ctx context.Context, name string) (*client.Ref, error) {
	policies, err := e.Clusters.SchedulingPolicies(ctx)
	var names []string
	for _, policy := range policies {
		if policy.Name == name {
			return &client.Ref{ID: policy.ID}, nil
		}
		names = append(names, policy.Name)
	}
	slices.Sort(names)
	return nil, cmp.Or(err, client.Invalid("scheduling_policy", "is %q, but the engine has only %s", name, schema.Join(names)))
}
