package compute

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
)

func (c VMs) hasTag(vmID string, wanted func(access.Tag) bool, want bool) client.Landed {
	return func(ctx context.Context) (bool, error) {
		tags, err := client.List[access.Tag](ctx, c, client.Path("vms", vmID, "tags"), nil)
		_, err = client.First(tags, err, wanted)
		has, err := client.Exists(err)
		return has == want, err
	}
}

// Tag gives a VM an existing tag.
func (c VMs) Tag(ctx context.Context, vmID, name string) error {
	return client.Post(ctx, c, client.Path("vms", vmID, "tags"), access.Tag{Name: &name},
		c.hasTag(vmID, func(tag access.Tag) bool { return client.Value(tag.Name) == name }, true))
}

// Untag takes a tag from a VM.
func (c VMs) Untag(ctx context.Context, vmID, tagID string) error {
	err := client.Delete(ctx, c, client.Path("vms", vmID, "tags", tagID), nil,
		c.hasTag(vmID, func(tag access.Tag) bool { return tag.ID == tagID }, false))
	_, err = client.Exists(err)
	return err
}
