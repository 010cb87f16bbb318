package engine

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/search"
	"terraform-provider-zvirt/simulator/wire"
)

var principalFields = search.Fields[*principal]{
	"name":    one(func(p *principal) string { return p.Name }),
	"usrname": one((*principal).login),
}

func listPrincipals(t *table[*principal], kind string) handler {
	return func(c *call) error {
		return showFound(c, kind+"s", t.where(func(p *principal) bool { return p.kind == kind }), principalFields)
	}
}

func showPrincipal(kind string) func(*call, *principal) error {
	return func(c *call, p *principal) error {
		if p.kind != kind {
			return errNotFound
		}
		return show(c, p)
	}
}

func renderAuthz() *wire.Element {
	o := newObject("domains", authzID, authzName)
	return o.element("domain", "groups", "users").Remove("description", "comment")
}

// register adopts an entry of the directory, also one that is registered already.
func (c *call) register() error {
	kind, field := c.body.Name, "name"
	if kind == "user" {
		field = "user_name"
	}
	if err := cmp.Or(c.require(strings.ToUpper(kind[:1])+kind[1:], field), c.need(administer, system)); err != nil {
		return err
	}
	name, authz, _ := strings.Cut(strings.Trim(c.body.Get(field), `"`), "@") // it goes into a search
	if authz = cmp.Or(c.body.Get("domain/name"), authz); strings.EqualFold(c.body.Get("domain/@id"), authzID) {
		authz = authzName
	}
	p := c.directory.named(name)
	if p == nil || p.kind != kind || authz != authzName {
		if kind == "group" {
			return entityNotFound("ADGROUP@" + authz + ":: name=" + name)
		}
		return &fault{status: http.StatusBadRequest, detail: fmt.Sprintf("No such user: %s in domain %s", name, authz)}
	}
	return c.created(c.principals.add(p).render(c))
}

func (c *call) unregister(p *principal) error {
	if p.id == IDs.Everyone || p == c.user {
		return conflict("~ The user or group cannot be removed.")
	}
	for id, grants := range c.grants {
		c.grants[id] = filter(grants, func(g *permission) bool { return g.holder != p })
	}
	delete(c.principals, p.id)
	return c.complete()
}

func (e *Engine) allGrants(wanted func(*permission) bool) (grants []*permission) {
	for _, some := range e.grants {
		grants = append(grants, filter(some, wanted)...)
	}
	return sortedGrants(grants)
}

func sortedGrants(grants []*permission) []*permission {
	return slices.SortedFunc(slices.Values(grants), func(a, b *permission) int { return strings.Compare(a.id, b.id) })
}

// renderOn shows an inherited grant as if it had been made on target itself.
func (p *permission) renderOn(c *call, target entity) *wire.Element {
	shown := *p
	if shown.target = target; target != system {
		shown.collection = target.base().path() + "/permissions"
	}
	return shown.render(c)
}

func (c *call) listGrants(target entity) error {
	return showEach(c, "permissions", sortedGrants(c.grantsOn(target)), func(p *permission) *wire.Element { return p.renderOn(c, target) })
}

func (c *call) listGrantsOf(holder *principal) error {
	return showAll(c, "permissions", c.allGrants(func(p *permission) bool { return p.holder == holder }))
}

func (c *call) namedGrant() (*permission, error) {
	found := c.allGrants(func(p *permission) bool { return p.id == c.ids[len(c.ids)-1] })
	if found == nil {
		return nil, errNotFound
	}
	return found[0], nil
}

// showGrant, unlike the list, names the object that the grant was made on.
func (c *call) showGrant(entity) error {
	p, err := c.namedGrant()
	if err != nil {
		return err
	}
	return show(c, p)
}

func (c *call) addGrant(target entity) error {
	holderID := cmp.Or(c.body.Get("user/@id"), c.body.Get("group/@id"))
	r, err := c.roles.referenced(c.body.Find("role"))
	if err := cmp.Or(c.require("Permission", "role.id|name"), when(holderID == "", c.require("Permission", "user|group.id")), c.need(manipulatePermissions, target),
		when(err != nil, invalid("Cannot add permission, invalid Role id")),
		when(c.principals[holderID] == nil, invalid("User must exist in Database.")),
	); err != nil {
		return err
	}
	if r.Administrative && c.need(administer, system) != nil {
		return refusal(http.StatusForbidden, "Cannot add permission, only system super user can give permissions with admin Role")
	}
	reply := c.grant(c.principals[holderID], r.id, target).renderOn(c, target)
	if group := reply.Find("group"); group != nil {
		group.Name = "user" // only this reply takes a group for a user
	}
	return c.created(reply)
}

// removeGrant also removes a grant through an object that only inherits it.
func (c *call) removeGrant(entity) error {
	p, err := c.namedGrant()
	if err != nil {
		return err
	}
	superUsers := filter(c.grants[system.base().id], func(p *permission) bool { return p.role.id == IDs.SuperUser })
	if err := cmp.Or(c.need(manipulatePermissions, p.target),
		when(slices.Equal(superUsers, []*permission{p}), conflict("~ The system must have at least one Super User Role defined.")),
	); err != nil {
		return err
	}
	id := p.target.base().id
	c.grants[id] = without(c.grants[id], p)
	return c.complete()
}
