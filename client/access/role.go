package access

import (
	"context"
	"encoding/xml"
	"slices"

	"terraform-provider-zvirt/client"
)

// Role is a set of rights.
type Role struct {
	XMLName        xml.Name `xml:"role"`
	ID             string   `xml:"id,attr,omitempty"`
	Name           *string  `xml:"name"`
	Description    *string  `xml:"description"`
	Administrative *bool    `xml:"administrative"`
	// Mutable is only read. It is false for the roles that come with the engine.
	Mutable bool `xml:"mutable,omitempty"`
	// Permits count only at creation, and only by their ids.
	Permits *client.Collection[Permit] `xml:"permits"`
}

// Permit is the right to one group of actions.
type Permit struct {
	XMLName        xml.Name `xml:"permit"`
	ID             string   `xml:"id,attr,omitempty"`
	Name           string   `xml:"name,omitempty"`
	Administrative bool     `xml:"administrative,omitempty"`
}

// Roles is the part of the client for roles.
type Roles struct{ *client.Client }

// List lists every role.
func (c Roles) List(ctx context.Context) ([]Role, error) {
	return client.ListCached[Role](ctx, c, "/roles")
}

// Get reads a role, without its permits.
func (c Roles) Get(ctx context.Context, id string) (*Role, error) {
	return client.Get[Role](ctx, c, client.Path("roles", id), nil)
}

// Named reads a role by its exact name.
func (c Roles) Named(ctx context.Context, name string) (*Role, error) {
	roles, err := client.List[Role](ctx, c, "/roles", nil)
	return client.First(roles, err, func(role Role) bool { return client.Value(role.Name) == name })
}

// Create returns the id of a new role.
func (c Roles) Create(ctx context.Context, role Role) (string, error) {
	made, err := client.Create(ctx, c, "/roles", nil, &role, func(ctx context.Context) (*Role, error) {
		return c.Named(ctx, client.Value(role.Name))
	})
	return client.Value(made).ID, err
}

// Update changes a role's name or description.
func (c Roles) Update(ctx context.Context, id string, change Role) error {
	return client.Update(ctx, c, client.Path("roles", id), nil, &change)
}

// Delete deletes a role, which the engine refuses while it is granted.
func (c Roles) Delete(ctx context.Context, id string) error {
	return client.Remove(ctx, c, client.Path("roles", id))
}

type clusterLevel struct {
	Permits []Permit `xml:"permits>permit"`
}

// KnownPermits returns, by name, all that a role can have.
func (c Roles) KnownPermits(ctx context.Context) (map[string]Permit, error) {
	levels, err := client.ListCached[clusterLevel](ctx, c, "/clusterlevels")
	known := map[string]Permit{}
	for _, level := range levels {
		for _, permit := range level.Permits {
			known[permit.Name] = permit
		}
	}
	return known, err
}

// Permits lists those of a role.
func (c Roles) Permits(ctx context.Context, id string) ([]Permit, error) {
	return client.List[Permit](ctx, c, client.Path("roles", id, "permits"), nil)
}

// Allow adds a permit that the role lacks.
func (c Roles) Allow(ctx context.Context, id, permitID string) error {
	return client.Post(ctx, c, client.Path("roles", id, "permits"), Permit{ID: permitID}, c.showsPermit(id, permitID, true))
}

// Forbid removes a permit that the role has.
func (c Roles) Forbid(ctx context.Context, id, permitID string) error {
	return client.Delete(ctx, c, client.Path("roles", id, "permits", permitID), nil, c.showsPermit(id, permitID, false))
}

func (c Roles) showsPermit(id, permitID string, wanted bool) client.Landed {
	return func(ctx context.Context) (bool, error) {
		permits, err := c.Permits(ctx, id)
		return err == nil && slices.ContainsFunc(permits, func(p Permit) bool { return p.ID == permitID }) == wanted, err
	}
}
