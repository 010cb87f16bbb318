package access

import (
	"cmp"
	"net/http"
	"regexp"
	"strconv"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

var plainName = regexp.MustCompile(`^[0-9A-Za-z_-]+$`)

var (
	errReadOnly    = fault.Conflict("~ The Role is Read-Only.")
	errAdminPermit = fault.Conflict("Cannot add administrator's action group to a User Role.")
)

// mergeRole ignores permits.
func mergeRole(c *rest.Call, old *model.Role) (model.Role, error) {
	r := *old
	err := rest.Merge(c.Body, &r)
	return r, cmp.Or(err,
		fault.When(!old.Mutable, errReadOnly),
		fault.When(r.Name == "" || !plainName.MatchString(r.Name),
			fault.Invalid("Role name may only contain letters, numbers, '-', or '_'.")),
		fault.When(r.Name != old.Name && c.Roles.Named(r.Name) != nil,
			fault.Conflict("~ The Role name is already in use, please choose a unique name and try again.")),
		fault.When(old.Name != "" && r.Administrative != old.Administrative, fault.Invalid("~ Changing Role type is not allowed.")),
	)
}

func addRole(c *rest.Call) error {
	r, err := mergeRole(c, &model.Role{Object: model.NewObject("roles", "", ""), Mutable: true, SeesChildren: true})
	if err := cmp.Or(c.Require("Role", "name"), fault.When(c.Body.Get("permits/permit/@id") == "", c.Require("Role", "permits.id")),
		c.Need(model.Administer, model.System), err,
		fault.When(!c.Body.Has("administrative"), fault.Invalid("Invalid Role Type."))); err != nil {
		return err
	}
	for _, given := range c.Body.All("permits/permit") {
		permit, err := findPermit(given.ID, "")
		if err := cmp.Or(err, fault.When(permit.Administrative && !r.Administrative, errAdminPermit)); err != nil {
			return err
		}
		r.Permits = append(r.Permits, permit.Name)
	}
	return c.Created(c.Roles.Add(&r).Render(c.Caller))
}

func removeRole(c *rest.Call, r *model.Role) error {
	if err := cmp.Or(fault.When(!r.Mutable, errReadOnly),
		fault.When(allGrants(c.Store, func(p *model.Permission) bool { return p.Role == r }) != nil,
			fault.Conflict("One or more Permissions is still associated with Role.\n- Please remove all Permissions first."))); err != nil {
		return err
	}
	delete(c.Roles, r.ID)
	return c.Complete()
}

// findPermit fails as the engine does, with an exception.
func findPermit(id, name string) (model.PermitEntry, error) {
	found := pick.First(model.AllPermits, func(p model.PermitEntry) bool { return strconv.Itoa(p.ID) == id || string(p.Name) == name })
	return found, fault.When(found.ID == 0, fault.New(http.StatusInternalServerError, "No enum constant %s", cmp.Or(name, id)))
}

func renderPermits(wanted func(model.Permit) bool) *wire.Element {
	permits := wire.New("permits")
	for _, permit := range model.AllPermits {
		if wanted(permit.Name) {
			permits.Add(permit.Element())
		}
	}
	return permits
}

func listPermits(c *rest.Call, r *model.Role) error { return c.OK(renderPermits(r.Allows)) }

func addPermit(c *rest.Call, r *model.Role) error {
	permit, err := findPermit(c.Body.ID, c.Body.Get("name"))
	if err := cmp.Or(err, fault.When(!r.Mutable, errReadOnly),
		fault.When(r.Allows(permit.Name), fault.Conflict("~ This action group is already attached to Role.")),
		fault.When(permit.Administrative && !r.Administrative, errAdminPermit)); err != nil {
		return err
	}
	r.Permits = append(r.Permits, permit.Name)
	return c.Created(permit.Element())
}

func removePermit(c *rest.Call, r *model.Role) error {
	permit, err := findPermit(c.IDs[1], "")
	if err := cmp.Or(fault.When(err != nil, fault.ErrNotFound), fault.When(!r.Mutable, errReadOnly),
		fault.When(!r.Allows(permit.Name), fault.Invalid("~ This action group is not attached to this Role."))); err != nil {
		return err
	}
	r.Permits = pick.Without(r.Permits, permit.Name)
	return c.Complete()
}

// listClusterLevels shows one level, and of that only its permits.
func listClusterLevels(c *rest.Call) error {
	level := &wire.Element{Name: "cluster_level", ID: "4.7"}
	return c.OK(wire.New("cluster_levels", level.Add(renderPermits(func(model.Permit) bool { return true }))))
}
