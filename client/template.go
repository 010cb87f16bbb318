package client

import (
	"context"
	"encoding/xml"
	"errors"
	"slices"
)

const zeroID = "00000000-0000-0000-0000-000000000000"

// BlankTemplateID is the template without disks or NICs that every engine has.
const BlankTemplateID = zeroID

// Template is what VMs are made from. All versions of one share its name.
type Template struct {
	XMLName xml.Name `xml:"template"`
	ID      string   `xml:"id,attr,omitempty"`
	Settings
	Status        string  `xml:"status,omitempty"`
	VersionName   *string `xml:"version>version_name"`
	VersionNumber *int64  `xml:"version>version_number"`
	Base          *Ref    `xml:"version>base_template"`
	// Source is only sent. The engine does not record it.
	Source *TemplateSource `xml:"vm"`
}

// IsBase reports whether the template is the first of its versions.
func (t Template) IsBase() bool { return t.Base == nil || t.Base.ID == t.ID }

// Templates lists every version of every template.
func (c *Client) Templates(ctx context.Context) ([]Template, error) {
	return listCached[Template](ctx, c, "/templates")
}

// Template reads a template.
func (c *Client) Template(ctx context.Context, id string) (*Template, error) {
	return getCached[Template](ctx, c, path("templates", id))
}

// IsTemplateDisk reports whether a template has the disk, which the disk itself does not show.
func (c *Client) IsTemplateDisk(ctx context.Context, diskID string) (bool, error) {
	templates, err := c.Templates(ctx)
	for _, template := range templates {
		attachments, err := c.TemplateDisks(ctx, template.ID)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return false, err
		}
		if slices.ContainsFunc(attachments, func(a Attachment) bool { return a.ID == diskID }) {
			return true, nil
		}
	}
	return false, err
}

// TemplateDisks lists a template's attachments with their disks.
func (c *Client) TemplateDisks(ctx context.Context, id string) ([]Attachment, error) {
	attachments := path("templates", id, "diskattachments")
	collection, err := cached(ctx, c, attachments, func() (*Collection[Attachment], error) {
		return c.attachmentsWithDisks(ctx, attachments)
	})
	return collection.All(), err
}
