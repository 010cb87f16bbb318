package template

import (
	"context"
	"errors"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/compute/power"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// unnamedBase is what the engine calls a first version.
const unnamedBase = "base version"

// refreshed holds the ids of the templates that this run has read from its state.
var refreshed lifecycle.Facts[string, bool]

func plan(p *lifecycle.Plan[model]) {
	switch {
	case p.Operation == lifecycle.Create:
		p.Planned.SnapshotID = p.Config.SnapshotID
		if p.Config.VMID.IsNull() {
			p.Errorf(attr.VMID, "Missing source VM", "A new template needs vm_id, the VM to copy.")
		}
	case p.Operation == lifecycle.Update && p.Prior.VMID.IsKnown() && p.Changed(attr.SnapshotID):
		p.ReplaceFor(attr.SnapshotID)
	case p.Operation == lifecycle.Update && isReshaped(p):
		p.ReplaceFor(attr.Disks)
	case p.Operation == lifecycle.Update:
		warnOfTrust(p)
	}
	if p.Operation != lifecycle.Update && p.Prior.DeleteProtected.Get() && !p.HalfMade {
		p.Errorf(attr.DeleteProtected, "Template is delete-protected",
			"This plan would destroy template %q. Apply delete_protected = false first.", p.Prior.Name.Get())
	}
}

// warnOfTrust is for a template that was imported or moved here, whose state lacks how it was made.
func warnOfTrust(p *lifecycle.Plan[model]) {
	claimed := p.Changes().Only(attr.VMID, attr.SnapshotID, attr.Seal)
	if len(claimed) > 0 {
		p.Warnf(nil, "Template taken on trust",
			"The engine keeps no record of how template %q was made, so the manifest's word is taken for %s. "+
				"Nothing is copied or sealed. If it may have been made otherwise, replace it with -replace.", p.Prior.Name.Get(), claimed)
	}
}

func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	switch p.Operation {
	case lifecycle.Create:
		return errors.Join(checkSource(ctx, e, p), refuseKeptName(ctx, e, p), checkUsers(ctx, e, p, p.Predecessor),
			warnOfUnnamedBase(ctx, e, p))
	case lifecycle.Update:
		return errors.Join(warnOfRename(ctx, e, p), checkOwnDisks(ctx, e, p))
	case lifecycle.Replace: // core shows no warning from the plan of the second half
		return errors.Join(checkSource(ctx, e, p), checkUsers(ctx, e, p, p.Prior.ID.Get()), warnOfPromotion(ctx, e, p))
	default:
		return errors.Join(checkUsers(ctx, e, p, p.Prior.ID.Get()), warnOfPromotion(ctx, e, p))
	}
}

func checkSource(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if !p.Config.VMID.IsKnown() {
		return nil
	}
	vm, err := sourceVM(ctx, e, p.Planned)
	switch {
	case errors.Is(err, client.ErrNotFound):
		p.Errorf(attr.VMID, "Unknown VM",
			"vm_id is %s, but this user sees no such VM, so no template can be made from it.", p.Planned.VMID.Get())
	case err != nil:
		return err
	case p.Planned.Seal.Get() && strings.HasPrefix(client.Value(vm.OSType), "windows"):
		outlook := schema.Stays
		if e.WillChange(vm.ID) { // it may get another os_type
			outlook = schema.MayClear
		}
		p.Obstaclef(outlook, attr.Seal, "Windows cannot be sealed", "VM %q runs Windows, which the engine cannot seal. "+
			"Run Sysprep in the guest, and remove seal.", client.Value(vm.Name))
	case !vm.Status.IsOff() && p.Config.SnapshotID.IsNull() && !power.Stops.Get(e.Run, vm.ID): // its guest may yet shut it down
		p.Warnf(attr.VMID, "The source VM is running", "Apply fails unless VM %q is down by then. %s.", client.Value(vm.Name), stopFirst)
	case !p.Config.SnapshotID.IsNull():
		if taken := vm.AbsentFromSnapshots(); len(taken) > 0 {
			p.Warnf(attr.SnapshotID, "Some settings do not come from the snapshot",
				"A snapshot does not keep %s. The template gets that from VM %q as it is now.",
				schema.Join(taken), client.Value(vm.Name))
		}
	}
	if p.HasError() || len(p.Planned.Disks.Keys()) == 0 {
		return nil
	}
	if vm, err = e.VMs.Get(ctx, vm.ID, compute.VMParts{Hardware: true}); err != nil {
		return err
	}
	return checkDisks(ctx, e, p, vm.Attachments.All())
}

// refuseKeptName stops a replacement whose first half would delete the template, and whose second would then find the name taken.
func refuseKeptName(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Predecessor == "" || !p.Config.VersionName.IsNull() {
		return nil
	}
	old, err := e.Templates.Current(ctx, p.Predecessor)
	if err != nil || client.Value(old.Name) != p.Planned.Name.Get() {
		return client.UnlessGone(err)
	}
	replaced := model{Meta: lifecycle.Meta{ID: schema.Known(old.ID)}, Name: p.Planned.Name, ClusterID: schema.NonZero(old.Cluster.RefID())}
	others, err := otherVersions(ctx, e, replaced)
	if len(others) > 0 {
		p.Errorf(attr.Name, "Other versions keep this name",
			"Template %q cannot be replaced, because its other versions would still have the name once it is deleted. "+
				"Set version_name, so that the new one becomes the next version, or give it another name.", p.Planned.Name.Get())
	}
	return err
}

// warnOfUnnamedBase covers an apply that was killed before it named the first version, which takes a second request.
func warnOfUnnamedBase(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if !p.Planned.VersionName.IsKnown() || !p.Planned.Name.IsKnown() {
		return nil
	}
	named, err := e.Templates.Named(ctx, p.Planned.Name.Get())
	if len(named) == 1 && client.Value(named[0].VersionName) == unnamedBase && !refreshed.Get(e.Run, named[0].ID) {
		p.Warnf(attr.VersionName, "A new version of an unmanaged template", "Template %q exists, and this plan adds a version to it. "+
			"If an interrupted apply left it behind, import it as %s.", p.Planned.Name.Get(), named[0].ID)
	}
	return err
}

func warnOfRename(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if !p.Changed(attr.Name) {
		return nil
	}
	if p.Prior.BaseID != p.Prior.ID {
		return checkFollowsBase(ctx, e, p)
	}
	renamed.Add(e.Run, p.Prior.ID.Get(), p.Planned.Name)
	others, err := otherVersions(ctx, e, p.Prior)
	if len(others) > 0 {
		p.Warnf(attr.Name, "All versions are renamed", "Template %q has %d more versions, which get the new name too.",
			p.Prior.Name.Get(), len(others))
	}
	return err
}

// renamed holds the planned names of the base versions that this run renames.
var renamed lifecycle.Facts[string, schema.String]

// checkFollowsBase lets a later version take the name that its base has, or is about to get.
func checkFollowsBase(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	current, err := e.Templates.Current(ctx, p.Prior.ID.Get())
	if err != nil || !p.Planned.Name.IsKnown() || client.Value(current.Name) == p.Planned.Name.Get() {
		return err
	}
	base := p.Prior.BaseID.Get()
	planned := renamed.Get(e.Run, base)
	p.Obstaclef(e.Outlook(base, planned == p.Planned.Name || planned.IsUnknown()), attr.Name, "Only the base version can be renamed",
		"Template %q cannot get this name: %v.", p.Prior.Name.Get(), errNotBase)
	return nil
}

func warnOfPromotion(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Prior.BaseID != p.Prior.ID {
		return nil
	}
	others, err := otherVersions(ctx, e, p.Prior)
	if len(others) > 0 {
		p.Warnf(nil, "Another version becomes the base",
			"Once the base version of template %q is deleted, the name alone means version %d (%s). "+
				"A VM whose template_id comes from a lookup by that name will then plan its replacement: "+
				"give it ignore_changes = [template_id].",
			p.Prior.Name.Get(), client.Value(others[0].VersionNumber), others[0].ID)
	}
	return err
}

// checkUsers fails a plan that keeps a thin VM of the template that it destroys. It warns of those that are not planned yet.
func checkUsers(ctx context.Context, e engine, p *lifecycle.Plan[model], id string) error {
	if id == "" {
		return nil
	}
	vms, err := e.VMs.BasedOn(ctx, id)
	var names []string
	for _, vm := range vms {
		if e.Need(p.Diagnostics, vm.ID, id, "destroys template "+id); !e.WillDestroy(vm.ID) {
			names = append(names, client.Value(vm.Name))
		}
	}
	if slices.Sort(names); len(names) > 0 && !p.HasError() {
		p.Warnf(nil, "Template in use", "The disks of VM %s lie on template %q. "+
			"Unless this plan destroys those VMs first, the engine refuses to delete it. "+
			"VMs made with clone = true do not depend on their template.", lifecycle.Few(names), p.Prior.Name.Or(id))
	}
	return err
}
