package client

import (
	"context"
	"encoding/xml"
	"net/http"
	"slices"
)

// Tag is a label. Only administrators can read tags.
type Tag struct {
	XMLName     xml.Name `xml:"tag"`
	ID          string   `xml:"id,attr,omitempty"`
	Name        *string  `xml:"name"`
	Description *string  `xml:"description"`
	Parent      *Ref     `xml:"parent"`
}

// RootTagID is the parent of every tag that has no other.
const RootTagID = "00000000-0000-0000-0000-000000000000"

// Tag reads a tag.
func (c *Client) Tag(ctx context.Context, id string) (*Tag, error) {
	return get[Tag](ctx, c, path("tags", id), nil)
}

// TagNamed reads a tag by its exact name.
func (c *Client) TagNamed(ctx context.Context, name string) (*Tag, error) {
	tags, err := list[Tag](ctx, c, "/tags", nil)
	return first(tags, err, func(tag Tag) bool { return Value(tag.Name) == name })
}

// ChildTags reads the tags directly under one.
func (c *Client) ChildTags(ctx context.Context, id string) ([]Tag, error) {
	tags, err := list[Tag](ctx, c, "/tags", nil)
	return slices.DeleteFunc(tags, func(tag Tag) bool { return tag.Parent.RefID() != id }), err
}

// CreateTag makes a tag.
func (c *Client) CreateTag(ctx context.Context, tag Tag) (*Tag, error) {
	return create(ctx, c, "/tags", nil, &tag, func(ctx context.Context) (*Tag, error) { return c.TagNamed(ctx, Value(tag.Name)) })
}

// UpdateTag changes a tag.
func (c *Client) UpdateTag(ctx context.Context, id string, change Tag) error {
	return update(ctx, c, path("tags", id), nil, &change)
}

// DeleteTag deletes a tag and every tag under it, whatever they are assigned to.
func (c *Client) DeleteTag(ctx context.Context, id string) error {
	return c.remove(ctx, path("tags", id), nil)
}

// Tags lists every tag.
func (c *Client) Tags(ctx context.Context) ([]Tag, error) { return listCached[Tag](ctx, c, "/tags") }

func (c *Client) vmHasTag(vmID string, wanted func(Tag) bool, want bool) func(context.Context) (bool, error) {
	return func(ctx context.Context) (bool, error) {
		tags, err := list[Tag](ctx, c, path("vms", vmID, "tags"), nil)
		_, err = first(tags, err, wanted)
		has, err := exists(err)
		return has == want, err
	}
}

// TagVM gives a VM an existing tag.
func (c *Client) TagVM(ctx context.Context, vmID, name string) error {
	_, err := c.send(ctx, call{http.MethodPost, path("vms", vmID, "tags"), nil, Tag{Name: &name},
		c.vmHasTag(vmID, func(tag Tag) bool { return Value(tag.Name) == name }, true)})
	return err
}

// UntagVM takes a tag from a VM.
func (c *Client) UntagVM(ctx context.Context, vmID, tagID string) error {
	_, err := c.send(ctx, call{http.MethodDelete, path("vms", vmID, "tags", tagID), nil, nil,
		c.vmHasTag(vmID, func(tag Tag) bool { return tag.ID == tagID }, false)})
	_, err = exists(err)
	return err
}
