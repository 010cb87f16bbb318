package lun

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/disk"
)

const defaultPort = 3260

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	hostID := a.Planned.HostID.Get()
	seen, err := freeUnit(ctx, e, a.Planned)
	if target := a.Planned.ISCSI.Get(); errors.Is(err, errUnseen) && a.Planned.ISCSI.IsKnown() {
		portal := storage.Portal{Address: target.Address.Get(), Port: target.Port.Or(defaultPort), Target: target.Name.Get()}
		if err := e.Hosts.LogIn(ctx, hostID, site.Target{Address: portal.Address, Port: portal.Port, Name: portal.Target}); err != nil {
			return lifecycle.Blame(attr.ISCSI, lifecycle.While("logging the host in to its target", err))
		}
		seen, err = freeUnit(ctx, e, a.Planned)
	}
	if err != nil {
		return lifecycle.Blame(attr.LUNID, err)
	}
	request := toEngine(a.Planned)
	request.ID = uuid.NewString()
	request.LUN = &storage.LUNStorage{
		Type: seen.Type, Host: &client.Ref{ID: hostID}, Unit: storage.LogicalUnit{ID: seen.Unit.ID, Portal: seen.Unit.Portal},
	}
	return a.Made(request.ID, e.Disks.Create(ctx, &request))
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.Disks.Update(ctx, a.Prior.ID.Get(), toEngine(a.Delta()))
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if _, err := disk.Unattached(ctx, e.Disks, a.Prior.ID.Get()); err != nil {
		return client.UnlessGone(err)
	}
	return disk.Delete(ctx, e.Disks, a.Prior.ID.Get())
}

func users(ctx context.Context, e engine, m model) ([]lifecycle.User, error) {
	return disk.Users(ctx, e.Disks, e.Snapshots, m.ID.Get())
}

func rename(ctx context.Context, e engine, m model, alias string) error {
	return e.Disks.Update(ctx, m.ID.Get(), storage.Disk{Alias: &alias})
}
