package bin

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

type purgeRequest struct{ IDs schema.Set[string] }

var purgeSchema = schema.Declare("Deletes VMs and disks in the recycle bin for good. It skips an id that is not in the bin.",
	func(p *purgeRequest) schema.Fields {
		return schema.Fields{
			schema.Attr(&p.IDs, "ids", "What to delete, as the data source `zvirt_recycle_bin` lists it.", schema.Required, schema.UUID),
		}
	})

// Purge is the action zvirt_recycle_bin_purge.
var Purge = &lifecycle.Action[purgeRequest, engine]{
	Name: "zvirt_recycle_bin_purge", Verb: "purge", Doing: "Purging", Noun: "recycle bin", Schema: purgeSchema,
	Check: warnOfPurge,
	Invoke: func(ctx context.Context, e engine, config purgeRequest, progress func(string)) error {
		e.ForgetCache()
		defer e.ForgetCache()
		doomed, err := config.chosen(ctx, e)
		for _, each := range doomed {
			progress("Deleting " + each.label())
			err = errors.Join(err, lifecycle.While(each.label(), client.UnlessGone(each.purge(ctx, e, progress))))
		}
		return err
	},
}

func (p purgeRequest) chosen(ctx context.Context, e engine) ([]item, error) {
	items, err := contents(ctx, e)
	return slices.DeleteFunc(items, func(i item) bool { return !slices.Contains(p.IDs.Items(), i.ID.Get()) }), err
}

func (i item) label() string {
	if i.Type.Get() == ofVM {
		return "VM " + i.Name.Get()
	}
	return "disk " + i.Name.Get()
}

func warnOfPurge(ctx context.Context, e engine, config purgeRequest, d *schema.Diagnostics) error {
	doomed, err := config.chosen(ctx, e)
	var labels []string
	for _, each := range doomed {
		labels = append(labels, each.label())
		if each.Type.Get() == ofVM {
			err = errors.Join(err, client.UnlessGone(warnOfKept(ctx, e, each, d)))
		}
	}
	if config.IDs.HasUnknown() {
		labels = append(labels, "whatever in the bin the unknown ids turn out to name")
	}
	if len(labels) > 0 {
		d.Warnf(purgeSchema.Fields.IDs, "Data will be destroyed", "This deletes %s for good. A VM goes with its own disks and snapshots.",
			schema.Join(labels))
	}
	return err
}

func warnOfKept(ctx context.Context, e engine, recycled item, d *schema.Diagnostics) error {
	vm, err := e.VMs.Get(ctx, recycled.ID.Get(), compute.VMParts{Hardware: true})
	if err != nil {
		return err
	}
	natives, err := disk.Natives(ctx, e.Templates, vm)
	for _, attached := range vm.Attachments.All() {
		if err == nil && !slices.Contains(natives, attached.ID) {
			d.Warnf(purgeSchema.Fields.IDs, "A disk will be kept", "Nothing shows that disk %q (%s) is the own disk of %s, "+
				"so it is detached and kept.", attached.Alias(), attached.ID, recycled.label())
		}
	}
	return err
}

var errTakenOut = errors.New("someone has taken it out of the bin, so it was left untouched")

// purge checks before each attempt that the object is still in the bin, and in nobody's use.
func (i item) purge(ctx context.Context, e engine, progress func(string)) error {
	id := i.ID.Get()
	if !recycle.Claim(e.Run, id) {
		return errors.New("this apply has recycled or restored it, so it was left untouched")
	}
	if i.Type.Get() == ofVM {
		return purgeVM(ctx, e, id, progress)
	}
	isUnwanted := func(ctx context.Context) error {
		stored, err := disk.Unattached(ctx, e.Disks, id)
		if err == nil && !recycle.Holds(client.Value(stored.Alias)) {
			return errTakenOut
		}
		return err
	}
	if err := isUnwanted(ctx); err != nil {
		return err
	}
	return e.Disks.Delete(ctx, id, isUnwanted)
}

func purgeVM(ctx context.Context, e engine, id string, progress func(string)) error {
	var natives []string
	hasOnlyNatives := func(ctx context.Context) error {
		vm, err := e.VMs.Get(ctx, id, compute.VMParts{Hardware: true})
		switch {
		case err != nil:
			return err
		case !recycle.Holds(client.Value(vm.Name)):
			return errTakenOut
		case !vm.Status.IsOff():
			return fmt.Errorf("it is %s, so it was left untouched. Stop it first", vm.Status)
		}
		natives, err = disk.Natives(ctx, e.Templates, vm)
		for _, attached := range vm.Attachments.All() {
			if err == nil && !slices.Contains(natives, attached.ID) {
				progress(fmt.Sprintf("Keeping disk %q (%s), since nothing shows that it is the VM's own", attached.Alias(), attached.ID))
				if err = e.Mover.DeleteSnapshots(ctx, id, []string{attached.ID}, func(string) bool { return true }); err == nil {
					err = e.Attachments.Detach(ctx, id, attached.ID)
				}
			}
		}
		return err
	}
	err := hasOnlyNatives(ctx)
	if err == nil {
		err = e.VMs.Delete(ctx, id, hasOnlyNatives)
	}
	for _, native := range natives {
		if err == nil {
			err = e.Disks.AwaitGone(ctx, native)
		}
	}
	return err
}
