package compute

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
)

func (c VMs) hasTag(vmID string, wanted func(access.Tag) bool, want bool) client.Landed {
	return func(ctx context.Context) (bool, error) {
		tags, err := client.List[access.Tag](ctx, c, client.Path("vms", vmID, "tags"), nil)
		return slices.ContainsFunc(tags, wanted) == want, client.UnlessGone(err)
	}
}

// Tag gives a VM an existing tag.
func (c VMs) Tag(ctx context.Context, vmID, name string) error {
	return client.Post(ctx, c, client.Path("vms", vmID, "tags"), access.Tag{Name: &name},
		c.hasTag(vmID, func(tag access.Tag) bool { return client.Value(tag.Name) == name }, true))
}

// Untag takes a tag from a VM.
func (c VMs) Untag(ctx context.Context, vmID, tagID string) error {
	landed := c.hasTag(vmID, func(tag access.Tag) bool { return tag.ID == tagID }, false)
	return client.UnlessGone(client.Delete(ctx, c, client.Path("vms", vmID, "tags", tagID), nil, landed))
}

// Carrying lists the VMs that have this very tag. A search takes its name for a pattern.
func (c VMs) Carrying(ctx context.Context, name string) (carriers []VM, err error) {
	found, err := c.Tagged(ctx, name)
	for _, vm := range found {
		has, err := c.hasTag(vm.ID, func(tag access.Tag) bool { return client.Value(tag.Name) == name }, true)(ctx)
		if err != nil {
			return nil, err
		} else if has {
			carriers = append(carriers, vm)
		}
	}
	return carriers, err
}
