package disk

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
)

// OwnerMark is the description of a disk that a VM's disk map has made. It is on the engine, so that
// it outlives a provider that is killed, and names the VM, so that a copy of the disk is not marked. The text is released.
func OwnerMark(vmID string) string {
	return "Made by Terraform for VM " + vmID + ", and deleted with it"
}

// CopyMark is OwnerMark for a disk of a VM that is a copy of another. Such a disk counts as a template's would.
func CopyMark(vmID string) string {
	return "Copied by Terraform for VM " + vmID + ", and deleted with it"
}

// IsMarkedFor reports whether a disk has either mark of a VM.
func IsMarkedFor(vmID string, disk *storage.Disk) bool {
	description := client.Value(client.Value(disk).Description)
	return description == OwnerMark(vmID) || description == CopyMark(vmID)
}

// IsMadeFor reports whether an attached disk has the VM's OwnerMark.
func IsMadeFor(vm *compute.VM, a storage.Attachment) bool {
	return client.Value(client.Value(a.Disk).Description) == OwnerMark(vm.ID)
}

// MadeFor returns the ids of the attached disks that have the VM's OwnerMark.
func MadeFor(vm *compute.VM) (ids []string) {
	for _, attachment := range vm.Attachments.All() {
		if IsMadeFor(vm, attachment) {
			ids = append(ids, attachment.ID)
		}
	}
	return ids
}

// Natives returns the ids of the own disks of a VM whose state does not list them: those made for it, and those that
// came with its template. The engine does not record the latter, so a disk counts only if its alias
// matches exactly one disk of the VM and one of the template. In doubt it does not.
func Natives(ctx context.Context, templates compute.Templates, vm *compute.VM) (ids []string, err error) {
	var sources []storage.Attachment
	if vm.Source() != "" && vm.Source() != compute.BlankTemplateID {
		if sources, err = templates.Disks(ctx, vm.Source()); client.UnlessGone(err) != nil && !client.IsDenied(err) {
			return nil, lifecycle.While("reading the disks of its template", err)
		}
	}
	for _, attachment := range vm.Attachments.All() {
		alias := attachment.Alias()
		isCopy := alias != "" && len(Named(sources, alias)) == 1 && len(Named(vm.Attachments.All(), alias)) == 1
		if isCopy || IsMarkedFor(vm.ID, attachment.Disk) {
			ids = append(ids, attachment.ID)
		}
	}
	return ids, nil
}

// Named returns the attachments whose disks have an alias.
func Named(attachments []storage.Attachment, alias string) []storage.Attachment {
	return lookup.Where(attachments, func(attachment storage.Attachment) bool { return attachment.Alias() == alias })
}
