package client

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"net/url"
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

// TemplateWithDevices reads a template with its SerialConsole and TPM.
func (c *Client) TemplateWithDevices(ctx context.Context, id string) (*Template, error) {
	return cached(ctx, c, "devices of template "+id, func() (*Template, error) {
		return get[Template](ctx, c, path("templates", id), url.Values{"all_content": {"true"}})
	})
}

// IsTemplateDisk reports whether a template has the disk, which the disk itself does not show.
func (c *Client) IsTemplateDisk(ctx context.Context, diskID string) (bool, error) {
	templates, err := c.Templates(ctx)
	for _, template := range templates {
		attachments, err := c.TemplateDisks(ctx, template.ID)
		if err != nil && !errors.Is(err, ErrNotFound) && !IsDenied(err) {
			return false, err
		}
		if slices.ContainsFunc(attachments, func(a Attachment) bool { return a.ID == diskID }) {
			return true, nil
		}
	}
	return false, err
}

// TemplateDisks lists a template's attachments with their disks. A user who is
// no administrator gets the disks alone, or a denial where they cannot be told.
func (c *Client) TemplateDisks(ctx context.Context, id string) ([]Attachment, error) {
	attachments := path("templates", id, "diskattachments")
	collection, err := cached(ctx, c, attachments, func() (*Collection[Attachment], error) {
		listed, err := c.attachmentsWithDisks(ctx, attachments)
		if err != nil || len(listed.Items) > 0 || id == BlankTemplateID {
			return listed, err
		}
		if admin, err := c.IsAdministrator(ctx); admin || err != nil {
			return listed, err
		}
		return c.searchTemplateDisks(ctx, id)
	})
	return collection.All(), err
}

// searchTemplateDisks is for the users to whom every template's list of attachments is empty.
// Disks can be searched by the name of what has them, which proves nothing if another template or a VM shares it.
func (c *Client) searchTemplateDisks(ctx context.Context, id string) (*Collection[Attachment], error) {
	template, err := c.Template(ctx, id)
	if err != nil {
		return nil, err
	}
	name := Value(template.Name)
	versions, err := c.TemplatesNamed(ctx, name)
	if err != nil {
		return nil, err
	}
	vms, err := c.VMsNamed(ctx, name)
	if err != nil || len(versions) != 1 || len(vms) > 0 {
		return nil, cmp.Or(err, errHidden)
	}
	disks, err := list[Disk](ctx, c, "/disks", url.Values{"search": {`vm_names="` + name + `"`}, "case_sensitive": {"true"}})
	found := &Collection[Attachment]{}
	for _, disk := range disks {
		found.Items = append(found.Items, Attachment{ID: disk.ID, Disk: &disk})
	}
	return found, err
}
