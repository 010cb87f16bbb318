package rest

import (
	"cmp"
	"errors"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
)

// On runs a handler on the entity that the path names first, if the user
// holds the permit for it. What the user may not see does not exist.
func On[T model.Member](t *model.Table[T], needed model.Permit, handle func(*Call, T) error) Handler {
	return OnNth(0, t, needed, handle)
}

// OnChild is like On for the entity that the path names second.
func OnChild[T model.Member](t *model.Table[T], needed model.Permit, handle func(*Call, T) error) Handler {
	return OnNth(1, t, needed, handle)
}

// OnNth is like On for the entity with the nth id of the path, from 0.
func OnNth[T model.Member](n int, t *model.Table[T], needed model.Permit, handle func(*Call, T) error) Handler {
	return func(c *Call) error {
		if err := c.MayQuery(); err != nil {
			return err
		}
		item, ok := (*t)[c.IDs[n]]
		if !ok || !c.Sees(item) {
			return fault.ErrNotFound
		}
		c.subject = item
		if id := c.Body.Get("@id"); id != "" && id != c.IDs[n] && c.Body.Name == item.Render(c.Caller).Name {
			return fault.ErrImmutableID
		}
		if err := c.Need(needed, item); err != nil {
			return err
		}
		return handle(c, item)
	}
}

// Show answers with an entity.
func Show[T model.Member](c *Call, item T) error { return c.OK(item.Render(c.Caller)) }

// Get serves an entity by its id.
func Get[T model.Member](t *model.Table[T]) Handler { return On(t, model.Read, Show[T]) }

// Update returns the handler that stores what merged makes of a request.
func Update[V any, T interface {
	*V
	model.Member
}](merged func(*Call, T) (V, error)) func(*Call, T) error {
	return func(c *Call, item T) error {
		value, err := merged(c, item)
		if err != nil {
			return err
		}
		*item = value
		return Show(c, item)
	}
}

// ShowChild answers with the one of items that the path names last.
func ShowChild[T model.Member](c *Call, items []T) error {
	var none T
	item := model.ByID(items, c.IDs[len(c.IDs)-1])
	if item == none {
		return fault.ErrNotFound
	}
	return Show(c, item)
}

// IfMissing answers with err if there is no entity with the nth id of the path.
func IfMissing[T model.Member](n int, t *model.Table[T], err func(id string) error, handle Handler) Handler {
	return func(c *Call) error {
		if _, ok := (*t)[c.IDs[n]]; !ok {
			return cmp.Or(c.MayQuery(), err(c.IDs[n]))
		}
		return handle(c)
	}
}

// NotFoundAs replaces the empty 404 of a handler. The id is the last of the path.
func NotFoundAs(err func(id string) error, handle Handler) Handler {
	return func(c *Call) error {
		result := handle(c)
		if errors.Is(result, fault.ErrNotFound) {
			return err(c.IDs[len(c.IDs)-1])
		}
		return result
	}
}

// AdminOnly guards a query that the engine does not run for filtered users.
func AdminOnly(handle Handler) Handler {
	return func(c *Call) error {
		if err := cmp.Or(c.MayQuery(), fault.When(c.Filtered, fault.ErrAdminQuery)); err != nil {
			return err
		}
		return handle(c)
	}
}

// OnPart runs a handler on the part of an entity that the path names second.
func OnPart[P, T model.Member](t *model.Table[P], needed model.Permit, parts func(P) []T, handle func(*Call, P, T) error) Handler {
	return On(t, needed, func(c *Call, whole P) error {
		var none T
		part := model.ByID(parts(whole), c.IDs[1])
		if part == none {
			return fault.ErrNotFound
		}
		return handle(c, whole, part)
	})
}

// ShowPart is Show for OnPart.
func ShowPart[P, T model.Member](c *Call, _ P, part T) error { return Show(c, part) }

// OnVMCommand runs a handler that reaches the engine's command even if the VM is missing or hidden.
func OnVMCommand(store *model.Store, needed model.Permit, handle func(*Call, *model.VM) error) Handler {
	return IfMissing(0, &store.VMs, func(string) error { return fault.Invalid("~ VM is not found.") }, func(c *Call) error {
		if err := c.Need(needed, store.VMs[c.IDs[0]]); err != nil {
			return cmp.Or(c.MayQuery(), err)
		}
		return On(&store.VMs, needed, handle)(c)
	})
}
