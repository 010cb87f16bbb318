package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/storage/disk"
)

// vms removes them all at once, since each takes some seconds.
func (w *sweeper) vms() error {
	var all sync.WaitGroup
	var problems []error
	listing := w.all("/vms", func(_ context.Context, id string) error {
		all.Go(func() {
			if err := w.vm(id); err != nil && !errors.Is(err, client.ErrNotFound) {
				w.note(&problems, fmt.Errorf("VM %s: %w", id, err))
			}
		})
		return nil
	})
	all.Wait()
	return errors.Join(append(problems, listing)...)
}

func (w *sweeper) note(list *[]error, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	*list = append(*list, err)
}

func (w *sweeper) vm(id string) error {
	if err := w.powerOff(id); err != nil {
		return err
	}
	vm, err := w.engine.VMs.Get(w.ctx, id, compute.VMParts{Hardware: true})
	if err != nil {
		return err
	}
	own, err := w.keepOnlyOwnDisks(vm)
	if err != nil {
		return err
	}
	if client.Value(vm.DeleteProtected) {
		if _, err := w.engine.VMs.Update(w.ctx, id, compute.Settings{DeleteProtected: new(false)}); err != nil {
			return err
		}
	}
	err = w.engine.VMs.Delete(w.ctx, id, nil)
	for _, diskID := range own {
		if err == nil {
			err = w.engine.Disks.AwaitGone(w.ctx, diskID)
		}
	}
	return err
}

func (w *sweeper) powerOff(id string) error {
	vm, err := w.engine.VMs.Watch(w.ctx, id, "the VM's disks", func(vm *compute.VM) (bool, error) {
		return vm.Status != compute.VMImageLocked, nil
	})
	if err != nil || vm.Status.IsOff() {
		return err
	}
	if err = w.engine.VMs.PowerOff(w.ctx, id, ""); err != nil && vm.Status == compute.VMPoweringDown {
		return w.engine.VMs.AwaitDown(w.ctx, id) // it stopped by itself
	}
	return err
}

// keepOnlyOwnDisks detaches the disks that may not be the run's, since the engine deletes whatever is attached.
// It returns the others. Detaching those would be refused while they are in a snapshot.
func (w *sweeper) keepOnlyOwnDisks(vm *compute.VM) ([]string, error) {
	own, err := disk.Natives(w.ctx, w.engine.Templates, vm)
	if err != nil {
		return nil, err
	}
	for _, attachment := range vm.Attachments.All() {
		if slices.Contains(own, attachment.ID) {
			continue
		}
		if strings.HasPrefix(attachment.Alias(), w.prefix) {
			own = append(own, attachment.ID)
			continue
		}
		if err := w.engine.Attachments.Detach(w.ctx, vm.ID, attachment.ID); err != nil {
			return nil, err
		}
		w.note(&w.kept, fmt.Errorf("VM %s: its disk %q (%s) was detached and kept, since it may not be this run's",
			client.Value(vm.Name), attachment.Alias(), attachment.ID))
	}
	return own, nil
}
