package access

import (
	"context"
	"encoding/xml"
	"slices"

	"terraform-provider-zvirt/client"
)

// Tag is a label. Only administrators can read tags.
type Tag struct {
	XMLName     xml.Name    `xml:"tag"`
	ID          string      `xml:"id,attr,omitempty"`
	Name        *string     `xml:"name"`
	Description *string     `xml:"description"`
	Parent      *client.Ref `xml:"parent"`
}

// RootTagID is the parent of every tag that has no other.
const RootTagID = "00000000-0000-0000-0000-000000000000"

// Tags is the part of the client for tags.
type Tags struct{ *client.Client }

// Get reads a tag.
func (c Tags) Get(ctx context.Context, id string) (*Tag, error) {
	return client.Get[Tag](ctx, c, client.Path("tags", id), nil)
}

// Named reads a tag by its exact name.
func (c Tags) Named(ctx context.Context, name string) (*Tag, error) {
	tags, err := client.List[Tag](ctx, c, "/tags", nil)
	return client.First(tags, err, func(tag Tag) bool { return client.Value(tag.Name) == name })
}

// Children reads the tags directly under one.
func (c Tags) Children(ctx context.Context, id string) ([]Tag, error) {
	tags, err := client.List[Tag](ctx, c, "/tags", nil)
	return slices.DeleteFunc(tags, func(tag Tag) bool { return tag.Parent.RefID() != id }), err
}

// Create makes a tag.
func (c Tags) Create(ctx context.Context, tag Tag) (*Tag, error) {
	return client.Create(ctx, c, "/tags", nil, &tag, func(ctx context.Context) (*Tag, error) {
		return c.Named(ctx, client.Value(tag.Name))
	})
}

// Update changes a tag.
func (c Tags) Update(ctx context.Context, id string, change Tag) error {
	return client.Update(ctx, c, client.Path("tags", id), nil, &change)
}

// Delete deletes a tag and every tag under it, whatever they are assigned to.
func (c Tags) Delete(ctx context.Context, id string, holds client.Precondition) error {
	return client.Remove(ctx, client.Provided(c, holds), client.Path("tags", id))
}

// List lists every tag.
func (c Tags) List(ctx context.Context) ([]Tag, error) {
	return client.ListCached[Tag](ctx, c, "/tags")
}
