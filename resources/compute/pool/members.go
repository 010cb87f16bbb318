package pool

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/storage/disk"
)

// member is a VM of a pool.
type member struct {
	compute.VM
	isTaken bool
	// kept says why it is never deleted, as it reads after its name, or is "".
	kept string
}

func (m member) name() string { return client.Value(m.Name) }

// cost orders members by what is lost with them.
func (m member) cost() int {
	switch {
	case m.kept != "":
		return 3
	case m.isTaken:
		return 2
	case !m.Status.IsOff():
		return 1
	default:
		return 0
	}
}

func inspect(ctx context.Context, e engine, vm compute.VM) (m member, err error) {
	m.VM = vm
	natives, err := disk.Natives(ctx, e.Templates, &vm)
	if err != nil {
		return m, err
	}
	for _, attached := range vm.Attachments.All() {
		if !slices.Contains(natives, attached.ID) && !client.Value(client.Value(attached.Disk).Shareable) {
			m.kept = fmt.Sprintf("has disk %q, which is not shown to be the template's, and would go with it. Detach that disk first",
				attached.Alias())
		}
	}
	if client.Value(vm.DeleteProtected) {
		m.kept = "is delete-protected. Lift that in the portal first"
	}
	m.isTaken, err = e.Permissions.IsTaken(ctx, vm.ID)
	return m, err
}

// refusal is why a member may not be deleted.
type refusal struct{ error }

func (m member) mayGo(force bool) error {
	switch {
	case m.kept != "":
		return refusal{fmt.Errorf("VM %s %s", m.name(), m.kept)}
	case m.isTaken && !force:
		return refusal{fmt.Errorf("a user holds VM %s. Wait until it is returned, or apply force = true first", m.name())}
	default:
		return nil
	}
}

// surplus returns the members that go when a pool is left with size of them, or a refusal.
func surplus(ctx context.Context, e engine, pool model, size int64, force bool) ([]member, error) {
	vms, err := e.Pools.Members(ctx, pool.ID.Get(), pool.Name.Get())
	if err != nil || len(vms) <= int(size) {
		return nil, lifecycle.While("listing its VMs", err)
	}
	members := make([]member, len(vms))
	for i, vm := range vms {
		if members[i], err = inspect(ctx, e, vm); err != nil {
			return nil, lifecycle.While("reading VM "+client.Value(vm.Name), err)
		}
	}
	slices.SortFunc(members, func(a, b member) int { // among equals, the highest number
		return cmp.Or(a.cost()-b.cost(), len(b.name())-len(a.name()), cmp.Compare(b.name(), a.name()))
	})
	members = members[:len(members)-int(size)]
	return members, members[len(members)-1].mayGo(force)
}
