package compute

import (
	"context"
	"net/url"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/client/storage"
)

// vmPage takes the engine about half a second.
const vmPage = 100

// Refresh is Get for a plan's refresh, which may be served from a recent search. name is what the VM was last called.
// A list has no payloads.
func (c VMs) Refresh(ctx context.Context, id, name string, parts VMParts) (*VM, error) {
	if parts.Devices { // they cost ten times the rest, in a list too, so no other VM is to be read with them
		return c.Get(ctx, id, parts)
	}
	pages := client.Pages[VM]{
		Key: "vms " + parts.links(), Field: "name", Size: vmPage, Halved: true, ID: func(vm VM) string { return vm.ID },
		List: func(ctx context.Context, search url.Values) ([]VM, error) { return c.page(ctx, search, parts) },
	}
	vm := client.ReadAhead(ctx, c, pages, id, name)
	if vm == nil || !vm.hasDisksRead() {
		return c.Get(ctx, id, parts)
	}
	if parts.Tags && vm.Tags == nil {
		vm.Tags = &client.Collection[access.Tag]{}
	}
	return vm, nil
}

// page searches for the disks where that is cheap, since following their links doubles the cost of a page.
func (c VMs) page(ctx context.Context, search url.Values, parts VMParts) ([]VM, error) {
	if c.SearchesSlowly("disks") {
		search.Set("follow", parts.links())
		return client.List[VM](ctx, c, "/vms", search)
	}
	search.Set("follow", strings.Replace(parts.links(), "disk_attachments.disk", "disk_attachments", 1))
	vms, err := client.List[VM](ctx, c, "/vms", search)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, vm := range vms {
		for _, a := range vm.Attachments.All() {
			ids = append(ids, a.ID)
		}
	}
	disks, err := client.SearchIDs[storage.Disk](ctx, c, "disks", ids)
	byID := map[string]*storage.Disk{}
	for i, disk := range disks {
		byID[disk.ID] = &disks[i]
	}
	for _, vm := range vms {
		for i, a := range vm.Attachments.All() {
			vm.Attachments.Items[i].Disk = byID[a.ID]
		}
	}
	return vms, err
}

func (vm *VM) hasDisksRead() bool {
	for _, a := range vm.Attachments.All() {
		if a.Disk == nil {
			return false
		}
	}
	return true
}
