package disk

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// Listing finds the disks that a zvirt_disk should manage.
var Listing = &resources.Listing[Filter]{
	Resource: Resource, Noun: "disks",
	Filter: schema.Declare("Lists data disks with a life of their own: not a template's, nor those that came to a VM with its template.", (*Filter).attributes),
	Find: func(ctx context.Context, engine *resources.Engine, filter Filter) ([]resources.Candidate, error) {
		disks, err := engine.Disks(ctx)
		if err != nil {
			return nil, err
		}
		bound, err := boundDisks(ctx, engine)
		return resources.Candidates(slices.DeleteFunc(disks, func(disk client.Disk) bool {
			return !filter.passes(disk) || disk.Size == nil || client.Value(disk.ContentType) != "data" || bound[disk.ID]
		}), candidate), err
	},
}

// boundDisks returns the ids of the disks that live and die with a template or a VM.
func boundDisks(ctx context.Context, engine *resources.Engine) (map[string]bool, error) {
	templates, err := engine.Templates(ctx)
	if err != nil {
		return nil, err
	}
	bound := map[string]bool{}
	for _, template := range templates {
		attachments, err := engine.TemplateDisks(ctx, template.ID)
		if err != nil && !client.IsDenied(err) {
			return nil, err
		}
		for _, attachment := range attachments {
			bound[attachment.ID] = true
		}
	}
	vms, err := engine.VMsWithDisks(ctx)
	for _, vm := range vms {
		natives, err := Natives(ctx, engine, &vm)
		if err != nil {
			return nil, err
		}
		for _, id := range natives {
			bound[id] = true
		}
	}
	return bound, err
}
