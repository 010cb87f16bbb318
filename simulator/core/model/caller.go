package model

import (
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
)

// Caller is a user at work in the store. What an entity shows, and what may be done to it, depends on who asks.
type Caller struct {
	*Store
	User       *Principal
	Admin      bool   // holds an administrative role
	Filtered   bool   // sees only what has been granted
	AllContent bool   // wants the costly fields too
	Authority  string // host and port of the engine, as the client wrote them
}

func (c *Caller) holds(p *Permission) bool {
	return p.Holder == c.User || p.Holder.ID == IDs.Everyone || slices.Contains(c.User.Groups, p.Holder)
}

// HoldsRole reports whether the user has a wanted role on anything.
func (c *Caller) HoldsRole(wanted func(*Role) bool) bool {
	fits := func(p *Permission) bool { return c.holds(p) && wanted(p.Role) }
	if slices.ContainsFunc(c.Grants[System.Base().ID], fits) {
		return true
	}
	for _, grants := range c.Grants {
		if slices.ContainsFunc(grants, fits) {
			return true
		}
	}
	return false
}

// Need refuses a user who lacks the permit on any of the targets.
func (c *Caller) Need(needed Permit, targets ...Entity) error {
	for _, target := range targets {
		allows := func(p *Permission) bool { return c.holds(p) && p.Role.Allows(needed) }
		if needed != Read && !slices.ContainsFunc(c.GrantsOn(target), allows) {
			return fault.ErrNotAuthorized
		}
	}
	return nil
}

// MayQuery refuses an unfiltered query to a user who is no administrator.
func (c *Caller) MayQuery() error { return fault.When(!c.Filtered && !c.Admin, fault.ErrAdminQuery) }

// Sees reports whether an entity is in the user's view.
func (c *Caller) Sees(target Entity) bool {
	if !c.Filtered {
		return true
	}
	owned := false
	switch t := target.(type) {
	case *Role, *Principal, *Job, *InstanceType, *Transfer, *Quota:
		return true
	case *Event:
		return c.Sees(t.Subject) || t.User == c.User
	case *Network:
		return slices.ContainsFunc(c.ProfilesOf(t), func(p *VNICProfile) bool { return c.Sees(p) })
	case *Disk:
		if t.OfTemplate() {
			return c.Sees(c.Templates[t.Attachments[0].owner.ID])
		}
		owned = true
	case *VM, *Template, *VNICProfile:
		owned = true
	}
	return slices.ContainsFunc(c.GrantsOn(target), func(p *Permission) bool {
		return c.holds(p) && (!owned || p.Target == target || p.Role.SeesChildren)
	})
}

// GrantCreator gives the user a role on what it has made.
func (c *Caller) GrantCreator(roleID string, target Entity) { c.Grant(c.User, roleID, target) }
