package bond

import (
	"cmp"
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/site/wiring"
)

func put(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	want := a.Planned
	return e.Alone(ctx, want.HostID.Get(), func(h wiring.Host) error {
		change, err := rewiring(h, want)
		if err != nil {
			return mapping.Paths{}.Blame(err)
		}
		err = e.Hosts.Rewire(ctx, h.ID, change, nil, func(w site.Wiring) bool {
			have, err := fromEngine(w, h.ID, want.Name.Get())
			return err == nil && len(declared.Unmet(want, have).Only(attr.Mode, attr.Members, attr.Options)) == 0
		})
		// The read that follows finds it by its host and its name, and tells its real id.
		return a.Made(a.Prior.ID.Or(h.ID), err)
	})
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	name := a.Prior.Name.Get()
	return client.UnlessGone(e.Alone(ctx, a.Prior.HostID.Get(), func(h wiring.Host) error {
		bond, err := fromEngine(h.Wiring, h.ID, name)
		if err != nil {
			return err
		}
		change := site.Rewiring{RemovedBonds: []site.Named{{Name: name}}}
		if err := move(&change, h, h.On(name), a.Prior, cmp.Or(bond.Members.Items()...)); err != nil {
			if a.TakesAlong(h.ID) {
				return nil // the host leaves the engine, and keeps the bond by which it is reached
			}
			return err
		}
		return e.Hosts.Rewire(ctx, h.ID, change, nil, func(w site.Wiring) bool { return w.NameOf(name) == "" })
	}))
}
