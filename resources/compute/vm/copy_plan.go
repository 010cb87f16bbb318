package vm

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// A copy is a VM that is made from another, or from its snapshot, and not from a template.

var copySources = schema.FieldsOf(attr.SourceVMID, attr.SourceSnapshotID)

// planOrigin is for a new VM. Its rules do not hold later, when ignore_changes gives the manifest the state's values.
func planOrigin(p *lifecycle.Plan[Model]) {
	declared.Copy(&p.Planned, p.Config, copySources)
	switch config := p.Config; {
	case config.SourceVMID.IsKnown() && config.TemplateID.IsKnown():
		p.Errorf(attr.SourceVMID, contradiction, "Set either template_id or source_vm_id, not both.")
	case config.SourceVMID.IsKnown() && !config.Clone.Or(true):
		p.Errorf(attr.Clone, contradiction, "A copy of source_vm_id is always a full one. Remove clone.")
	case config.SourceSnapshotID.IsKnown() && config.SourceVMID.IsNull():
		p.Errorf(attr.SourceSnapshotID, contradiction, "source_snapshot_id needs source_vm_id, the VM that has the snapshot.")
	case config.TemplateID.IsNull() && config.SourceVMID.IsNull():
		p.Errorf(attr.TemplateID, "Missing template", "A new VM needs template_id, or source_vm_id to copy another VM.")
	case !config.Clone.IsNull() || config.SourceVMID.IsNull():
	case config.TemplateID.IsNull():
		p.Planned.Clone = schema.Known(true)
	default: // one of the two will turn out null
		p.Planned.Clone.SetUnknown()
	}
}

// planSourceEdit is for a source that the state lacks. The engine does not record it, so an import could not find it.
func planSourceEdit(p *lifecycle.Plan[Model]) {
	switch added := p.Changes().Only(copySources); {
	case len(added) == 0:
	case p.Prior.Imported.Get() && p.Prior.SourceVMID.IsNull():
		p.Warnf(added[0], "Source taken on trust", "The engine keeps no record of what VM %s was copied from, so the manifest's "+
			"word is taken for %s. Nothing is copied. To get a new copy, replace the VM with -replace.", p.Prior.label(""), added)
	default:
		p.ReplaceFor(added[0])
	}
}

// original is what a copy is made of.
type original struct {
	// vm is as it is now, and settings and disks are as the snapshot has them, if there is one.
	vm       *compute.VM
	settings compute.Settings
	disks    []storage.Attachment
}

func readOriginal(ctx context.Context, e engine, vmID, snapshotID string) (o original, err error) {
	if o.vm, err = e.VMs.Get(ctx, vmID, compute.VMParts{Hardware: true}); err != nil {
		return o, err
	}
	if snapshotID == "" {
		o.settings = o.vm.Settings
		o.disks = slices.DeleteFunc(slices.Clone(o.vm.Attachments.All()), func(a storage.Attachment) bool {
			return a.Disk == nil || a.Disk.IsLUN() || client.Value(a.Disk.Shareable)
		})
		return o, nil
	}
	if o.settings, err = e.Snapshots.Saved(ctx, vmID, snapshotID); err != nil {
		return o, err
	}
	saved, err := e.Snapshots.Disks(ctx, vmID, snapshotID)
	for _, each := range saved {
		attached := client.Value(o.vm.Attachment(each.ID))
		attached.ID, attached.Disk = each.ID, &each
		o.disks = append(o.disks, attached)
	}
	return o, err
}

// checkOriginal returns the settings that the copy starts with.
func checkOriginal(ctx context.Context, e engine, p *lifecycle.Plan[Model]) (Model, error) {
	if declared.Unknown(p.Planned).Has(copySources) {
		return Model{}, nil
	}
	id := p.Planned.SourceVMID.Get()
	o, err := readOriginal(ctx, e, id, p.Planned.SourceSnapshotID.Get())
	switch {
	case errors.Is(err, client.ErrNotFound) && o.vm == nil:
		p.Errorf(attr.SourceVMID, "Unknown VM", "source_vm_id is %s, but this user sees no such VM. "+
			"The zvirt_vm data source gives the id for a name.", id)
	case errors.Is(err, client.ErrNotFound):
		p.Errorf(attr.SourceSnapshotID, "Unknown snapshot", "source_snapshot_id is %s, which is no snapshot of VM %q.",
			p.Planned.SourceSnapshotID.Get(), client.Value(o.vm.Name))
	case err == nil && id == p.Predecessor:
		p.Errorf(attr.SourceVMID, contradiction, "source_vm_id names the VM that this plan replaces. Make the copy as another resource.")
	}
	if err != nil || p.HasError() {
		return Model{}, client.UnlessGone(err)
	}
	if p.Planned.SourceSnapshotID.IsNull() && !o.vm.Status.IsOff() {
		p.Warnf(attr.SourceVMID, "The source VM is running", "VM %q keeps running, and has one more snapshot while it is copied. "+
			"The copy holds what a power cut would have left on its disks.", client.Value(o.vm.Name))
		if o.vm.IsStateless() {
			p.Errorf(attr.SourceVMID, "The source VM runs stateless", "The engine takes no snapshot of VM %q now. "+
				"Stop it first, or set source_snapshot_id.", client.Value(o.vm.Name))
		}
	}
	if !p.Config.NICs.IsUnknown() && !p.Config.KeepOtherNICs.Get() {
		warnOfDroppedNICs(p, "source VM", o.vm.NICs.All())
	}
	inherited := fromEngine(o.settings)
	inherited.ClusterID, inherited.CPUProfileID = schema.String{}, schema.String{}
	goal := declared.Overlay(inherited, p.Planned)
	followMemory(p.Config, &goal)
	validateHardware(goal, p.Diagnostics)
	return inherited, checkFirstDisks(ctx, e, p, inherited, o.disks)
}
