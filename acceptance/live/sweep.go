package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/disk"
)

const sweepLimit = 20 * time.Minute

// sweep deletes what has a name that starts with prefix. It goes by the engine's lists, since a failed run may have no state.
func (s *site) sweep(prefix string, withSDN bool) error {
	ctx, cancel := context.WithTimeout(context.Background(), sweepLimit)
	defer cancel()
	w := &sweeper{ctx: ctx, engine: s.Engine, prefix: prefix}
	vms, err := s.VMs(ctx)
	problems := []error{each(w, "VM", vms, err, func(vm client.VM) string { return client.Value(vm.Name) }, w.vm)}
	disks, err := s.Disks(ctx)
	problems = append(problems, each(w, "disk", disks, err, func(d client.Disk) string { return client.Value(d.Alias) }, w.disk))
	if withSDN {
		problems = append(problems, w.sdn())
	}
	return errors.Join(append(problems, w.kept...)...)
}

type sweeper struct {
	ctx    context.Context
	engine *resources.Engine
	prefix string
	// kept names the detached disks that are left for the user to judge.
	kept []error
}

// each removes those of a listing that have the prefix, and goes on after a failure.
func each[T any](w *sweeper, noun string, objects []T, listing error, name func(T) string, remove func(T) error) error {
	problems := []error{resources.While("listing each "+noun, listing)}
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

// vm first detaches what did not come with the template, since the engine deletes whatever is attached.
func (w *sweeper) vm(listed client.VM) error {
	vm, err := w.engine.WaitVM(w.ctx, listed.ID, "the VM's disks", func(vm *client.VM) (bool, error) { return vm.Status != client.VMImageLocked, nil })
	if err == nil && !vm.Status.IsOff() {
		if err = w.engine.PowerOff(w.ctx, vm.ID); err != nil && vm.Status == client.VMPoweringDown {
			err = w.engine.AwaitDown(w.ctx, vm.ID) // it stopped by itself
		}
	}
	if err == nil {
		vm, err = w.engine.VM(w.ctx, listed.ID, client.VMParts{Hardware: true})
	}
	if err != nil {
		return err
	}
	natives, err := disk.Natives(w.ctx, w.engine, vm)
	if err != nil {
		return err
	}
	for _, attachment := range vm.Attachments.All() {
		if !slices.Contains(natives, attachment.ID) {
			if err := w.engine.Detach(w.ctx, vm.ID, attachment.ID); err != nil {
				return err
			}
			if !strings.HasPrefix(attachment.Alias(), w.prefix) {
				w.kept = append(w.kept, fmt.Errorf("VM %s: its disk %q (%s) was detached and kept, since it may not be this run's",
					client.Value(vm.Name), attachment.Alias(), attachment.ID))
			}
		}
	}
	if client.Value(vm.DeleteProtected) { // as its template may be
		if _, err := w.engine.UpdateVM(w.ctx, vm.ID, client.Settings{DeleteProtected: new(false)}); err != nil {
			return err
		}
	}
	err = w.engine.DeleteVM(w.ctx, vm.ID)
	for _, id := range natives {
		if err == nil {
			err = w.engine.AwaitDiskGone(w.ctx, id)
		}
	}
	return err
}

func (w *sweeper) disk(d client.Disk) error { return w.engine.DeleteDisk(w.ctx, d.ID) }

func (w *sweeper) sdn() error {
	ctx, service := w.ctx, w.engine.SDN
	routers, err := service.Routers(ctx, "")
	problems := []error{each(w, "router", routers, err, func(r sdn.Router) string { return r.Name }, func(r sdn.Router) error {
		interfaces, err := service.Interfaces(ctx, r.ID)
		for _, attached := range interfaces {
			err = errors.Join(err, service.RemoveInterface(ctx, r.ID, attached.ID))
		}
		return errors.Join(err, service.DeleteRouter(ctx, r.ID))
	})}
	copies, err := w.engine.Networks(ctx)
	problems = append(problems, each(w, "network", copies, err, func(n client.Network) string { return client.Value(n.Name) },
		func(n client.Network) error { return w.engine.DeleteNetwork(ctx, n.ID) }))
	networks, err := service.Networks(ctx, "")
	problems = append(problems, each(w, "SDN network", networks, err, func(n sdn.Network) string { return n.Name },
		func(n sdn.Network) error { return service.DeleteNetwork(ctx, n.ID) }))
	groups, err := service.SecurityGroups(ctx, "")
	return errors.Join(append(problems, each(w, "security group", groups, err, func(g sdn.SecurityGroup) string { return g.Name },
		func(g sdn.SecurityGroup) error { return service.DeleteSecurityGroup(ctx, g.ID) }))...)
}
