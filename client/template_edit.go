package client

import (
	"context"
	"net/url"
	"slices"
	"strconv"
)

// TemplateSource is the VM that a template is made from.
type TemplateSource struct {
	ID       string `xml:"id,attr"`
	Snapshot *Ref   `xml:"snapshots>snapshot"`
}

// CurrentTemplate reads a template as it is now, where Template may give an answer that is seconds old.
func (c *Client) CurrentTemplate(ctx context.Context, id string) (*Template, error) {
	return get[Template](ctx, c, path("templates", id), nil)
}

// TemplatesNamed lists every version of the templates with exactly this name. Each data center can have one.
func (c *Client) TemplatesNamed(ctx context.Context, name string) ([]Template, error) {
	return searchExact(ctx, c, "/templates", "name", name, func(t Template) *string { return t.Name })
}

// CreateTemplate asks for a template, or for a version of its Base, and returns its id. See AwaitTemplate.
// known lists the templates that had its name before.
func (c *Client) CreateTemplate(ctx context.Context, template Template, seal bool, known []Template) (string, error) {
	made, err := create(ctx, c, "/templates", url.Values{"seal": {strconv.FormatBool(seal)}}, &template, func(ctx context.Context) (*Template, error) {
		named, err := c.TemplatesNamed(ctx, Value(template.Name))
		return first(named, err, func(t Template) bool {
			return !slices.ContainsFunc(known, func(old Template) bool { return old.ID == t.ID })
		})
	})
	return Value(made).ID, err
}

// AwaitTemplate waits until a template is not locked. One whose creation failed gives ErrNotFound.
func (c *Client) AwaitTemplate(ctx context.Context, id string) (template *Template, err error) {
	err = c.Wait(ctx, "template "+id+" to be unlocked", func() (bool, error) {
		template, err = c.CurrentTemplate(ctx, id)
		return Value(template).Status != statusLocked, err
	})
	return template, err
}

// UpdateTemplate changes a template. Only a base version can be renamed, and that renames the others.
func (c *Client) UpdateTemplate(ctx context.Context, id string, change Template) error {
	return update(ctx, c, path("templates", id), nil, &change)
}

// DeleteTemplate deletes one version with its disks. If that is the base, the oldest of the others takes its place.
func (c *Client) DeleteTemplate(ctx context.Context, id string) error {
	if _, err := c.AwaitTemplate(ctx, id); err != nil {
		_, err = exists(err)
		return err
	}
	return c.removeAndWait(ctx, "template "+id, path("templates", id), func(ctx context.Context) (bool, error) {
		template, err := c.CurrentTemplate(ctx, id)
		return Value(template).Status == statusLocked, err
	})
}

// VMsBasedOn lists the VMs whose disks lie on a template's. Full clones are not among them.
func (c *Client) VMsBasedOn(ctx context.Context, templateID string) ([]VM, error) {
	vms, err := c.VMs(ctx)
	return slices.DeleteFunc(vms, func(vm VM) bool { return vm.Template.RefID() != templateID }), err
}
