package live

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	clientsite "terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/simulator/wire"
)

const sweepLimit = 20 * time.Minute

// sweep deletes what has a name that starts with prefix. It goes by the engine's lists, since a failed run may have
// no state. Snapshots, attachments and grants go with the objects that they are on.
func (at *site) sweep(prefix string, withSDN bool) error {
	ctx, cancel := context.WithTimeout(context.Background(), sweepLimit)
	defer cancel()
	w := &sweeper{ctx: ctx, engine: at.engine, api: at.api, prefix: prefix}
	var problems []error
	if at.administrator {
		problems = append(problems, w.pools())
	}
	problems = append(problems, w.vms(), w.all("/templates", w.template), w.all("/disks", w.disk))
	if withSDN {
		problems = append(problems, w.sdn())
	}
	if at.administrator {
		problems = append(problems, w.administrative(at.locals))
	}
	if at.administrator && at.locals["quota_datacenter"] != "" {
		problems = append(problems, w.quotas(at.locals["quota_datacenter"]))
	}
	return errors.Join(append(problems, w.kept...)...)
}

type sweeper struct {
	ctx    context.Context
	engine engine
	api    cases.API
	prefix string

	mutex sync.Mutex
	// kept names the detached disks that are left for the user to judge.
	kept []error
}

// each removes those of a listing that have the prefix, and goes on after a failure.
func each[T any](w *sweeper, noun string, objects []T, listing error, name func(T) string, remove func(T) error) error {
	problems := []error{lifecycle.While("listing each "+noun, listing)}
	for _, object := range objects {
		if !strings.HasPrefix(name(object), w.prefix) {
			continue
		}
		if err := remove(object); err != nil && !errors.Is(err, client.ErrNotFound) {
			problems = append(problems, fmt.Errorf("%s %s: %w", noun, name(object), err))
		}
	}
	return errors.Join(problems...)
}

// all is each for a collection of the API. It lists past the client, whose lists may be a few seconds old.
func (w *sweeper) all(path string, remove func(ctx context.Context, id string) error) error {
	collection, err := w.api.Get(path)
	if err != nil {
		return err
	}
	return each(w, "of "+path, collection.Children, nil, func(e *wire.Element) string { return e.Get("name") },
		func(e *wire.Element) error { return remove(w.ctx, e.ID) })
}

func (w *sweeper) pools() error {
	pools, err := w.engine.Pools.List(w.ctx)
	return each(w, "pool", pools, err, func(pool compute.Pool) string { return client.Value(pool.Name) },
		func(pool compute.Pool) error { return w.engine.Pools.Delete(w.ctx, pool.ID, nil) })
}

func (w *sweeper) template(ctx context.Context, id string) error {
	template, err := w.engine.Templates.Await(ctx, id)
	if err != nil {
		return err
	}
	if client.Value(template.DeleteProtected) {
		unprotected := compute.Template{Settings: compute.Settings{DeleteProtected: new(false)}}
		if err := w.engine.Templates.Update(ctx, id, unprotected); err != nil {
			return err
		}
	}
	return w.engine.Templates.Delete(ctx, id)
}

// disk ends an upload first, which would keep the disk locked.
func (w *sweeper) disk(ctx context.Context, id string) error {
	disk, err := w.engine.Disks.Get(ctx, id)
	if err == nil && disk.Status == storage.DiskLocked && upload.isOn() {
		err = w.engine.Uploads.Cancel(ctx, id)
	}
	if err != nil {
		return err
	}
	return w.engine.Disks.Delete(ctx, id, nil)
}

// administrative removes the kinds that only an administrator makes.
func (w *sweeper) administrative(locals cases.Locals) error {
	return errors.Join(
		w.hostsAndStorage(), // a domain's last disk profile goes only with it
		w.all("/diskprofiles", func(ctx context.Context, id string) error {
			if err := w.engine.QoSs.DeleteNamed(ctx, locals["datacenter"], clientsite.StorageQoS, storage.OwnQoSPrefix+id); err != nil {
				return err
			}
			return w.engine.DiskProfiles.Delete(ctx, id)
		}),
		w.all("/vnicprofiles", w.engine.VNICProfiles.Delete),
		w.all("/networks", w.engine.Networks.Delete),
		w.all("/tags", func(ctx context.Context, id string) error { return w.engine.Tags.Delete(ctx, id, nil) }),
		w.all("/clusters/"+locals["cluster"]+"/affinitygroups", func(ctx context.Context, id string) error {
			return w.engine.AffinityGroups.Delete(ctx, locals["cluster"], id)
		}),
		w.all("/affinitylabels", w.label),
		w.dataCenters(), // a cluster takes along the CPU profile that has its name
		w.all("/cpuprofiles", func(ctx context.Context, id string) error {
			return errors.Join(w.engine.CPUProfiles.AbandonLift(ctx, locals["datacenter"], id), w.engine.CPUProfiles.Delete(ctx, id))
		}),
		w.all("/datacenters/"+locals["datacenter"]+"/qoss", func(ctx context.Context, id string) error {
			return w.engine.QoSs.Delete(ctx, locals["datacenter"], id, nil)
		}),
		w.all("/macpools", w.engine.MACPools.Delete),
		w.quotas(locals["datacenter"]),
		w.all("/roles", w.engine.Roles.Delete), // last, since its grants go with their objects
	)
}

func (w *sweeper) label(ctx context.Context, id string) error {
	hosts, err := w.engine.Labels.Bearers(ctx, id, compute.OnHost)
	for _, host := range hosts {
		err = errors.Join(err, w.engine.Labels.Set(ctx, id, compute.OnHost, host.ID, false))
	}
	return errors.Join(err, w.engine.Labels.Delete(ctx, id))
}

func (w *sweeper) quotas(dataCenterID string) error {
	return w.all("/datacenters/"+dataCenterID+"/quotas", func(ctx context.Context, id string) error {
		return w.engine.Quotas.Delete(ctx, dataCenterID, id)
	})
}
