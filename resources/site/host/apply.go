package host

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	settings := toEngine(a.Planned)
	settings.Password, settings.SSH = a.Config.Password.Ptr(), &site.SSH{Method: "password", Port: a.Planned.SSHPort.Get()}
	if settings.Password == nil {
		settings.SSH.Method = "publickey"
	}
	if err := a.Made(e.Hosts.Create(ctx, settings)); err != nil {
		return err
	}
	host, err := e.Hosts.Settled(ctx, a.State.ID.Get())
	if err != nil {
		return err
	}
	if err := judge(host, a.Diagnostics); err != nil {
		return e.Explain(ctx, err)
	}
	if len(a.Planned.FenceAgents.Items()) > 0 {
		if err := e.setAgents(ctx, a); err != nil {
			return lifecycle.Blame(attr.FenceAgents, err)
		}
	}
	if a.Planned.State.Get() == site.HostUp {
		return nil
	}
	return Maintenance(e).Enter(ctx, host.ID, "", nil)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	id := a.Prior.ID.Get()
	unlock, err := client.Lock[site.Host](ctx, e.Hosts, id)
	if err != nil {
		return err
	}
	defer unlock()
	if plain := schema.FieldsOf(attr.Name, attr.Comment, attr.SPMPriority); a.Changed(plain) {
		if err := e.Hosts.Update(ctx, id, toEngine(declared.Pick(a.Delta(), plain))); err != nil {
			return err
		}
	}
	if a.Changed(attr.FenceAgents) && a.Delta().FenceAgents.IsKnown() {
		if err := e.setAgents(ctx, a); err != nil {
			return lifecycle.Blame(attr.FenceAgents, err)
		}
		a.Done(attr.FenceAgents)
	} else if a.Changed(attr.PowerManagement) {
		if err := e.managePower(ctx, id, a.Planned.PowerManagement.Get()); err != nil {
			return lifecycle.Blame(attr.FenceAgents, err)
		}
	}
	if a.Changed(attr.ClusterID, attr.State) {
		return place(ctx, e, a)
	}
	return nil
}

// place gives the host its cluster and its state.
func place(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	id, wantsUp := a.Prior.ID.Get(), a.Planned.State.Get() == site.HostUp
	switch m := Maintenance(e); {
	case a.Changed(attr.ClusterID):
		// The next host of the old cluster waits until this one has come up in the new.
		return lifecycle.Blame(attr.ClusterID, m.Enter(ctx, id, "", func(ctx context.Context) error {
			err := e.Hosts.Update(ctx, id, site.HostSettings{Cluster: &client.Ref{ID: a.Planned.ClusterID.Get()}})
			if err != nil || !wantsUp {
				return err
			}
			return m.Leave(ctx, id, a.Diagnostics)
		}))
	case wantsUp:
		return lifecycle.Blame(attr.State, m.Leave(ctx, id, a.Diagnostics))
	default:
		return lifecycle.Blame(attr.State, m.Enter(ctx, id, "", nil))
	}
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	id := a.Prior.ID.Get()
	return client.UnlessGone(Maintenance(e).Enter(ctx, id, "", func(ctx context.Context) error { return e.Hosts.Delete(ctx, id) }))
}
