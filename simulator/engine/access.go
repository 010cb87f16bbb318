package engine

import (
	"slices"

	"terraform-provider-zvirt/simulator/wire"
)

// permit is the right to one group of actions.
type permit string

const (
	read                     permit = "" // needs only that the entity is seen
	login                    permit = "login"
	createVM                 permit = "create_vm"
	deleteVM                 permit = "delete_vm"
	editVMProperties         permit = "edit_vm_properties"
	editAdminVMProperties    permit = "edit_admin_vm_properties"
	changeVMCustomProperties permit = "change_vm_custom_properties"
	operateVM                permit = "vm_basic_operations"
	changeVMCD               permit = "change_vm_cd"
	migrateVM                permit = "migrate_vm"
	configureVMNetwork       permit = "configure_vm_network"
	configureVMStorage       permit = "configure_vm_storage"
	manipulateVMSnapshots    permit = "manipulate_vm_snapshots"
	createTemplate           permit = "create_template"
	editTemplateProperties   permit = "edit_template_properties"
	deleteTemplate           permit = "delete_template"
	createDisk               permit = "create_disk"
	attachDisk               permit = "attach_disk"
	editDiskProperties       permit = "edit_disk_properties"
	configureDiskStorage     permit = "configure_disk_storage"
	deleteDisk               permit = "delete_disk"
	attachDiskProfile        permit = "attach_disk_profile"
	consumeQuota             permit = "consume_quota"
	manipulatePermissions    permit = "manipulate_permissions"
	tagManagement            permit = "tag_management"
	// administer stands for the many permits that only administrators hold.
	administer permit = "configure_engine"
)

type role struct {
	object
	permits        []permit
	seesChildren   bool // shows the VMs, disks and templates below its object
	Administrative bool `api:"administrative"`
	Mutable        bool `api:"mutable"`
}

func (r *role) allows(p permit) bool { return r.id == IDs.SuperUser || slices.Contains(r.permits, p) }

func (r *role) render(*call) *wire.Element { return r.element("role").Fill(r).Remove("comment") }

// principal is a user or a group.
type principal struct {
	object
	kind   string // "user" or "group"
	groups []*principal
}

const (
	authzName = "internal-authz"
	authzID   = "696E7465726E616C2D617574687A" // the name in hex
)

func (p *principal) login() string { return p.Name + "@" + authzName }

func (p *principal) render(*call) *wire.Element {
	e := p.element(p.kind, "permissions").Remove("description", "comment").Set("namespace", "*")
	if p.kind == "user" {
		e.Set("principal", p.Name).Set("user_name", p.login())
	}
	if p.id == IDs.Everyone {
		return e
	}
	return e.Set("domain/@id", authzID).Set("domain/name", authzName)
}

type permission struct {
	object
	holder *principal
	role   *role
	target entity
}

func (p *permission) parents() []entity { return []entity{p.target} }

func (p *permission) render(c *call) *wire.Element {
	e := p.ref("permission")
	switch p.target.(type) { // the engine names no other kind of object
	case *dataCenter, *cluster, *host, *domain, *vm, *template, *disk:
		e.Add(p.target.base().ref(p.target.render(c).Name))
	}
	return e.Add(p.holder.ref(p.holder.kind), p.role.ref("role"))
}

// root is the object above all others.
type root struct{ object }

func (r *root) render(*call) *wire.Element { return wire.New("api") }

var system entity = &root{object{id: "aaa00000-0000-0000-0000-123456789aaa"}}

// grant returns the same grant if it is already there.
func (e *Engine) grant(holder *principal, roleID string, target entity) *permission {
	id := target.base().id
	p := first(e.grants[id], func(p *permission) bool { return p.holder == holder && p.role.id == roleID })
	if p == nil {
		p = &permission{newObject("permissions", "", ""), holder, e.roles[roleID], target}
		e.grants[id] = append(e.grants[id], p)
	}
	return p
}

func (c *call) grantCreator(roleID string, target entity) { c.grant(c.user, roleID, target) }

// grantsOn returns the grants on an entity, then those that it inherits.
func (e *Engine) grantsOn(target entity) []*permission {
	var grants []*permission
	for queue := []entity{target}; len(queue) > 0; queue = append(queue[1:], queue[0].parents()...) {
		grants = append(grants, e.grants[queue[0].base().id]...)
	}
	return distinct(append(grants, e.grants[system.base().id]...))
}

func (c *call) holds(p *permission) bool {
	return p.holder == c.user || p.holder.id == IDs.Everyone || slices.Contains(c.user.groups, p.holder)
}

// holdsRole reports whether the user has a wanted role on anything.
func (c *call) holdsRole(wanted func(*role) bool) bool {
	fits := func(p *permission) bool { return c.holds(p) && wanted(p.role) }
	if slices.ContainsFunc(c.grants[system.base().id], fits) {
		return true
	}
	for _, grants := range c.grants {
		if slices.ContainsFunc(grants, fits) {
			return true
		}
	}
	return false
}

func (c *call) need(needed permit, targets ...entity) error {
	for _, target := range targets {
		if needed != read && !slices.ContainsFunc(c.grantsOn(target), func(p *permission) bool { return c.holds(p) && p.role.allows(needed) }) {
			return errNotAuthorized
		}
	}
	return nil
}

func (c *call) mayQuery() error { return when(!c.filtered && !c.admin, errAdminQuery) }

// sees reports whether an entity is in the user's view.
func (c *call) sees(target entity) bool {
	if !c.filtered {
		return true
	}
	owned := false
	switch t := target.(type) {
	case *role, *principal, *job, *instanceType, *transfer, *quota:
		return true
	case *event:
		return c.sees(t.subject) || t.user == c.user
	case *network:
		return slices.ContainsFunc(c.profilesOf(t), func(p *vnicProfile) bool { return c.sees(p) })
	case *disk:
		if t.ofTemplate() {
			return c.sees(c.templates[t.attachments[0].owner.id])
		}
		owned = true
	case *vm, *template, *vnicProfile:
		owned = true
	}
	return slices.ContainsFunc(c.grantsOn(target), func(p *permission) bool {
		return c.holds(p) && (!owned || p.target == target || p.role.seesChildren)
	})
}
