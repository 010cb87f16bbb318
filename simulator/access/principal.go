package access

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/core/search"
	"terraform-provider-zvirt/simulator/wire"
)

var principalFields = search.Fields[*model.Principal]{
	"name":    rest.One(func(p *model.Principal) string { return p.Name }),
	"usrname": rest.One((*model.Principal).Login),
}

func listPrincipals(t *model.Table[*model.Principal], kind string) rest.Handler {
	return func(c *rest.Call) error {
		return rest.ShowFound(c, kind+"s", t.Where(func(p *model.Principal) bool { return p.Kind == kind }), principalFields)
	}
}

func showPrincipal(kind string) func(*rest.Call, *model.Principal) error {
	return func(c *rest.Call, p *model.Principal) error {
		if p.Kind != kind {
			return fault.ErrNotFound
		}
		return rest.Show(c, p)
	}
}

func renderAuthz() *wire.Element {
	o := model.NewObject("domains", model.AuthzID, model.AuthzName)
	return o.Element("domain", "groups", "users").Remove("description", "comment")
}

// register adopts an entry of the directory, also one that is registered already.
func register(c *rest.Call) error {
	kind, field := c.Body.Name, "name"
	if kind == "user" {
		field = "user_name"
	}
	if err := cmp.Or(c.Require(strings.ToUpper(kind[:1])+kind[1:], field), c.Need(model.Administer, model.System)); err != nil {
		return err
	}
	name, authz, _ := strings.Cut(strings.Trim(c.Body.Get(field), `"`), "@") // it goes into a search
	if authz = cmp.Or(c.Body.Get("domain/name"), authz); strings.EqualFold(c.Body.Get("domain/@id"), model.AuthzID) {
		authz = model.AuthzName
	}
	p := c.Directory.Named(name)
	if p == nil || p.Kind != kind || authz != model.AuthzName {
		if kind == "group" {
			return fault.EntityNotFound("ADGROUP@" + authz + ":: name=" + name)
		}
		return &fault.Fault{Status: http.StatusBadRequest, Detail: fmt.Sprintf("No such user: %s in domain %s", name, authz)}
	}
	return c.Created(c.Principals.Add(p).Render(c.Caller))
}

func unregister(c *rest.Call, p *model.Principal) error {
	if p.ID == model.IDs.Everyone || p == c.User {
		return fault.Conflict("~ The user or group cannot be removed.")
	}
	for id, grants := range c.Grants {
		c.Grants[id] = pick.All(grants, func(g *model.Permission) bool { return g.Holder != p })
	}
	delete(c.Principals, p.ID)
	return c.Complete()
}
