package access

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

func allGrants(store *model.Store, wanted func(*model.Permission) bool) (grants []*model.Permission) {
	for _, some := range store.Grants {
		grants = append(grants, pick.All(some, wanted)...)
	}
	return sortedGrants(grants)
}

func sortedGrants(grants []*model.Permission) []*model.Permission {
	return slices.SortedFunc(slices.Values(grants), func(a, b *model.Permission) int { return strings.Compare(a.ID, b.ID) })
}

// renderGrantOn shows an inherited grant as if it had been made on target itself.
func renderGrantOn(c *rest.Call, p *model.Permission, target model.Entity) *wire.Element {
	shown := *p
	if shown.Target = target; target != model.System {
		shown.Collection = target.Base().Path() + "/permissions"
	}
	return shown.Render(c.Caller)
}

func listGrants(c *rest.Call, target model.Entity) error {
	return rest.ShowEach(c, "permissions", sortedGrants(c.GrantsOn(target)), func(p *model.Permission) *wire.Element {
		return renderGrantOn(c, p, target)
	})
}

func listGrantsOf(c *rest.Call, holder *model.Principal) error {
	return rest.ShowAll(c, "permissions", allGrants(c.Store, func(p *model.Permission) bool { return p.Holder == holder }))
}

func namedGrant(c *rest.Call) (*model.Permission, error) {
	found := allGrants(c.Store, func(p *model.Permission) bool { return p.ID == c.IDs[len(c.IDs)-1] })
	if found == nil {
		return nil, fault.ErrNotFound
	}
	return found[0], nil
}

// showGrant, unlike the list, names the object that the grant was made on.
func showGrant(c *rest.Call, _ model.Entity) error {
	p, err := namedGrant(c)
	if err != nil {
		return err
	}
	return rest.Show(c, p)
}

func addGrant(c *rest.Call, target model.Entity) error {
	holderID := cmp.Or(c.Body.Get("user/@id"), c.Body.Get("group/@id"))
	r, err := c.Roles.Referenced(c.Body.Find("role"))
	if err := cmp.Or(
		c.Require("Permission", "role.id|name"),
		fault.When(holderID == "", c.Require("Permission", "user|group.id")),
		c.Need(model.ManipulatePermissions, target),
		fault.When(err != nil, fault.Invalid("Cannot add permission, invalid Role id")),
		fault.When(c.Principals[holderID] == nil, fault.Invalid("User must exist in Database.")),
	); err != nil {
		return err
	}
	if r.Administrative && c.Need(model.Administer, model.System) != nil {
		return fault.New(http.StatusForbidden, "Cannot add permission, only system super user can give permissions with admin Role")
	}
	reply := renderGrantOn(c, c.Grant(c.Principals[holderID], r.ID, target), target)
	if group := reply.Find("group"); group != nil {
		group.Name = "user" // only this reply takes a group for a user
	}
	return c.Created(reply)
}

// removeGrant also removes a grant through an object that only inherits it.
func removeGrant(c *rest.Call, _ model.Entity) error {
	p, err := namedGrant(c)
	if err != nil {
		return err
	}
	superUsers := pick.All(c.Grants[model.System.Base().ID], func(p *model.Permission) bool { return p.Role.ID == model.IDs.SuperUser })
	if err := cmp.Or(c.Need(model.ManipulatePermissions, p.Target),
		fault.When(slices.Equal(superUsers, []*model.Permission{p}),
			fault.Conflict("~ The system must have at least one Super User Role defined.")),
	); err != nil {
		return err
	}
	id := p.Target.Base().ID
	c.Grants[id] = pick.Without(c.Grants[id], p)
	return c.Complete()
}
