package compute

import (
	"context"
	"net/url"
	"slices"
	"strconv"

	"terraform-provider-zvirt/client"
)

// TemplateSource is the VM that a template is made from.
type TemplateSource struct {
	ID       string      `xml:"id,attr"`
	Snapshot *client.Ref `xml:"snapshots>snapshot"`
}

// Current reads a template as it is now, where Get may give an answer that is seconds old.
func (c Templates) Current(ctx context.Context, id string) (*Template, error) {
	return client.Get[Template](ctx, c, client.Path("templates", id), nil)
}

// Named lists every version of the templates with exactly this name. Each data center can have one.
func (c Templates) Named(ctx context.Context, name string) ([]Template, error) {
	return client.SearchExact(ctx, c, "/templates", "name", name, func(t Template) *string { return t.Name })
}

// Create asks for a template, or for a version of its Base, and returns its id. See Await.
// known lists the templates that had its name before.
func (c Templates) Create(ctx context.Context, template Template, seal bool, known []Template) (string, error) {
	made, err := client.Create(ctx, c, "/templates",
		url.Values{"seal": {strconv.FormatBool(seal)}}, &template, func(ctx context.Context) (*Template, error) {
			named, err := c.Named(ctx, client.Value(template.Name))
			return client.First(named, err, func(t Template) bool {
				return !slices.ContainsFunc(known, func(old Template) bool { return old.ID == t.ID })
			})
		})
	return client.Value(made).ID, err
}

// Await waits until a template is not locked. One whose creation failed gives ErrNotFound.
func (c Templates) Await(ctx context.Context, id string) (template *Template, err error) {
	err = c.Wait(ctx, "template "+id+" to be unlocked", func() (bool, error) {
		template, err = c.Current(ctx, id)
		return client.Value(template).Status != statusLocked, err
	})
	return template, err
}

// Update changes a template. Only a base version can be renamed, and that renames the others.
func (c Templates) Update(ctx context.Context, id string, change Template) error {
	return client.Update(ctx, c, client.Path("templates", id), nil, &change)
}

// Delete deletes one version with its disks. If that is the base, the oldest of the others takes its place.
func (c Templates) Delete(ctx context.Context, id string) error {
	if _, err := c.Await(ctx, id); err != nil {
		_, err = client.Exists(err)
		return err
	}
	return client.RemoveAndWait(ctx, c, "template "+id, client.Path("templates", id), func(ctx context.Context) (bool, error) {
		template, err := c.Current(ctx, id)
		return client.Value(template).Status == statusLocked, err
	})
}
