package disk

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
)

// Natives returns the ids of the disks that came with the template of a VM that we did
// not create. The engine does not record that, so a disk counts only if its alias
// matches exactly one disk of the VM and one of the template. In doubt it does not.
func Natives(ctx context.Context, templates compute.Templates, vm *compute.VM) ([]string, error) {
	if vm.Source() == "" || vm.Source() == compute.BlankTemplateID {
		return nil, nil
	}
	sources, err := templates.Disks(ctx, vm.Source())
	if client.UnlessGone(err) != nil && !client.IsDenied(err) {
		return nil, lifecycle.While("reading the disks of its template", err)
	}
	var ids []string
	for _, attachment := range vm.Attachments.All() {
		if alias := attachment.Alias(); alias != "" && len(Named(sources, alias)) == 1 && len(Named(vm.Attachments.All(), alias)) == 1 {
			ids = append(ids, attachment.ID)
		}
	}
	return ids, nil
}

// Named returns the attachments whose disks have an alias.
func Named(attachments []storage.Attachment, alias string) []storage.Attachment {
	return lookup.Where(attachments, func(attachment storage.Attachment) bool { return attachment.Alias() == alias })
}
