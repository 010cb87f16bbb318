package disk

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

// Listing finds the disks that a zvirt_disk should manage.
var Listing = &lifecycle.Listing[Filter, engine]{
	Resource: Resource, Noun: "disks",
	Filter: schema.Declare("Lists data disks that exist on their own: not a template's, "+
		"nor those that came to a VM with its template.", (*Filter).attributes),
	Find: func(ctx context.Context, e engine, filter Filter) ([]lookup.Candidate, error) {
		disks, err := e.Disks.List(ctx)
		if err != nil {
			return nil, err
		}
		bound, err := boundDisks(ctx, e)
		return lookup.Candidates(slices.DeleteFunc(disks, func(disk storage.Disk) bool {
			return !filter.passes(disk) || disk.Size == nil || client.Value(disk.ContentType) != "data" || bound[disk.ID]
		}), Candidate), err
	},
}

// boundDisks returns the ids of the disks that live and die with a template or a VM.
func boundDisks(ctx context.Context, e engine) (map[string]bool, error) {
	templates, err := e.Templates.List(ctx)
	if err != nil {
		return nil, err
	}
	bound := map[string]bool{}
	for _, template := range templates {
		attachments, err := e.Templates.Disks(ctx, template.ID)
		if err != nil && !client.IsDenied(err) {
			return nil, err
		}
		for _, attachment := range attachments {
			bound[attachment.ID] = true
		}
	}
	vms, err := e.VMs.ListWithDisks(ctx)
	for _, vm := range vms {
		natives, err := Natives(ctx, e.Templates, &vm)
		if err != nil {
			return nil, err
		}
		for _, id := range natives {
			bound[id] = true
		}
	}
	return bound, err
}
