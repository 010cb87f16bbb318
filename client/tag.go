package client

import (
	"context"
	"encoding/xml"
	"net/http"
)

// Tag is a label. Only administrators can read tags.
type Tag struct {
	XMLName xml.Name `xml:"tag"`
	ID      string   `xml:"id,attr,omitempty"`
	Name    *string  `xml:"name"`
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
