package model

import (
	"slices"

	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/wire"
)

type Role struct {
	Object
	Permits        []Permit
	SeesChildren   bool // shows the VMs, disks and templates below its object
	Administrative bool `api:"administrative"`
	Mutable        bool `api:"mutable"`
}

func (r *Role) Allows(p Permit) bool { return r.ID == IDs.SuperUser || slices.Contains(r.Permits, p) }

func (r *Role) Render(*Caller) *wire.Element { return r.Element("role").Fill(r).Remove("comment") }

// Principal is a user or a group.
type Principal struct {
	Object
	Kind   string // "user" or "group"
	Groups []*Principal
}

const (
	AuthzName = "internal-authz"
	AuthzID   = "696E7465726E616C2D617574687A" // the name in hex
)

func (p *Principal) Login() string { return p.Name + "@" + AuthzName }

func (p *Principal) Render(*Caller) *wire.Element {
	e := p.Element(p.Kind, "permissions").Remove("description", "comment").Set("namespace", "*")
	if p.Kind == "user" {
		e.Set("principal", p.Name).Set("user_name", p.Login())
	}
	if p.ID == IDs.Everyone {
		return e
	}
	return e.Set("domain/@id", AuthzID).Set("domain/name", AuthzName)
}

type Permission struct {
	Object
	Holder *Principal
	Role   *Role
	Target Entity
}

func (p *Permission) Parents() []Entity { return []Entity{p.Target} }

func (p *Permission) Render(c *Caller) *wire.Element {
	e := p.Ref("permission")
	switch p.Target.(type) { // the engine names no other kind of object
	case *DataCenter, *Cluster, *Host, *StorageDomain, *VM, *Pool, *Template, *Disk:
		e.Add(p.Target.Base().Ref(p.Target.Render(c).Name))
	}
	return e.Add(p.Holder.Ref(p.Holder.Kind), p.Role.Ref("role"))
}

// root is the object above all others.
type root struct{ Object }

func (r *root) Render(*Caller) *wire.Element { return wire.New("api") }

var System Entity = &root{Object{ID: "aaa00000-0000-0000-0000-123456789aaa"}}

// Grant returns the same grant if it is already there.
func (st *Store) Grant(holder *Principal, roleID string, target Entity) *Permission {
	id := target.Base().ID
	p := pick.First(st.Grants[id], func(p *Permission) bool { return p.Holder == holder && p.Role.ID == roleID })
	if p == nil {
		p = &Permission{NewObject("permissions", "", ""), holder, st.Roles[roleID], target}
		st.Grants[id] = append(st.Grants[id], p)
	}
	return p
}

// GrantsOn returns the grants on an entity, then those that it inherits.
func (st *Store) GrantsOn(target Entity) []*Permission {
	var grants []*Permission
	for queue := []Entity{target}; len(queue) > 0; queue = append(queue[1:], queue[0].Parents()...) {
		grants = append(grants, st.Grants[queue[0].Base().ID]...)
	}
	return pick.Distinct(append(grants, st.Grants[System.Base().ID]...))
}

// Publish gives everyone a role on an entity.
func (st *Store) Publish(roleID string, target Entity) {
	st.Grant(st.Principals[IDs.Everyone], roleID, target)
}
