package compute

import (
	"context"
	"encoding/xml"
	"errors"
	"net/url"
	"slices"

	"terraform-provider-zvirt/client"
)

// Pool is a set of like VMs, of which each user takes one.
type Pool struct {
	XMLName     xml.Name    `xml:"vm_pool"`
	ID          string      `xml:"id,attr,omitempty"`
	Name        *string     `xml:"name"`
	Description *string     `xml:"description"`
	Cluster     *client.Ref `xml:"cluster"`
	Template    *client.Ref `xml:"template"`
	Size        *int64      `xml:"size"`
	Prestarted  *int64      `xml:"prestarted_vms"`
	MaxPerUser  *int64      `xml:"max_user_vms"`
	Type        *string     `xml:"type"`
	Stateful    *bool       `xml:"stateful"`
}

// Pools is the part of the client for VM pools.
type Pools struct{ *client.Client }

// List lists the pools. The engine reads a VM of each, and answers 404 for all if that is deleted just then.
func (c Pools) List(ctx context.Context) (pools []Pool, err error) {
	err = c.Insist(ctx, client.SettleWindow, client.ErrNotFound, func() (err error) {
		pools, err = client.List[Pool](ctx, c, "/vmpools", nil)
		return err
	})
	return pools, err
}

// Get reads a pool. For the same reason, only the list tells that it is gone.
func (c Pools) Get(ctx context.Context, id string) (*Pool, error) {
	pool, err := client.Get[Pool](ctx, c, client.Path("vmpools", id), nil)
	if !errors.Is(err, client.ErrNotFound) {
		return pool, err
	}
	pools, err := c.List(ctx)
	return client.First(pools, err, func(pool Pool) bool { return pool.ID == id })
}

// Members lists the VMs of a pool, with their disks.
func (c Pools) Members(ctx context.Context, id, name string) ([]VM, error) {
	vms, err := client.List[VM](ctx, c, "/vms", url.Values{"search": {`pool="` + name + `"`}, "follow": {"disk_attachments.disk"}})
	return slices.DeleteFunc(vms, func(vm VM) bool { return vm.Pool.RefID() != id }), err
}

// Create asks for a pool with the id that pool holds. Its VMs are made in the background.
func (c Pools) Create(ctx context.Context, pool *Pool) error {
	_, err := client.Create(ctx, c, "/vmpools", nil, pool, func(ctx context.Context) (*Pool, error) { return c.Get(ctx, pool.ID) })
	return err
}

// Update changes a pool. It can only grow this way: see Release.
func (c Pools) Update(ctx context.Context, id string, change Pool) error {
	return client.Update(ctx, c, client.Path("vmpools", id), nil, &change)
}

// Release takes a stopped VM out of its pool, which is then one smaller.
func (c Pools) Release(ctx context.Context, vmID string, holds client.Precondition) error {
	return client.Act(ctx, client.Provided(c, holds), client.Path("vms", vmID, "detach"), client.Action{},
		func(ctx context.Context) (bool, error) {
			vm, err := VMs(c).Get(ctx, vmID, VMParts{})
			return err == nil && vm.Pool == nil, err
		})
}

// Delete deletes a pool and all its VMs, whose power it cuts.
func (c Pools) Delete(ctx context.Context, id string, holds client.Precondition) error {
	return client.RemoveAndWait(ctx, client.Provided(c, holds), "pool "+id, client.Path("vmpools", id),
		func(ctx context.Context) (bool, error) {
			_, err := c.Get(ctx, id)
			return false, err
		})
}
