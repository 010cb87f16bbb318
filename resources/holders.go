package resources

import (
	"context"
	"slices"
	"strings"
	"sync"

	"terraform-provider-zvirt/schema"
)

// holding names an object by its type and identity. An id alone may be shared: an attachment has its disk's.
type holding string

func (r *Resource[M]) holding(model M) holding {
	state, parts := r.Schema.Store(r.Schema.Pick(model, r.IdentityNames()...)), slices.Clone(r.IdentityNames())
	for i, name := range parts {
		parts[i] = r.Schema.Text(state, name)
	}
	return holding(r.Name + " " + strings.Join(parts, "/"))
}

// holders keeps an adopted object from being destroyed through another state that holds it.
// States are told apart by the mark of their adoption, which is "" if there was none.
type holders struct {
	claims sync.Map // holding to the adopter's mark or to beingDestroyed, in this apply

	mu              sync.Mutex
	kept, destroyed map[holding][]string // marks, in this plan
}

const beingDestroyed = "being destroyed"

// adopt reports whether the object is still there to be adopted.
func (h *holders) adopt(object holding, mark string) bool {
	claim, _ := h.claims.LoadOrStore(object, mark)
	return claim != beingDestroyed
}

// delete spares an object that another resource has just adopted. Under
// create_before_destroy, that is what a resource does with its own predecessor.
func (r *Resource[M]) delete(ctx context.Context, engine *Engine, a *Apply[M], mark string) error {
	object := r.holding(a.Prior)
	if claim, _ := engine.holders.claims.LoadOrStore(object, beingDestroyed); claim != beingDestroyed && claim != mark {
		a.Warnf(nil, "Adopted "+r.Noun+" kept", "The %s %s was not destroyed, because this apply has adopted it under its name. "+
			"To really replace it, give the new one another name, or do without create_before_destroy.", r.Noun, metaOf(&a.Prior).ID.Get())
		return nil
	}
	defer engine.holders.claims.CompareAndDelete(object, beingDestroyed)
	return r.Delete(ctx, engine, a)
}

// plan covers two resources of one name, and an apply that stopped between an adoption and the delete that would have spared the object.
func (h *holders) plan(object holding, mark string, destroys bool, d *schema.Diagnostics) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.kept == nil {
		h.kept, h.destroyed = map[holding][]string{}, map[holding][]string{}
	}
	own, opposite := h.kept, h.destroyed
	if destroys {
		own, opposite = opposite, own
	}
	own[object] = append(own[object], mark)
	if slices.ContainsFunc(opposite[object], func(other string) bool { return other != mark }) {
		d.Errorf(nil, "Object held twice", "Since an adoption, the state holds %s twice. This plan would destroy it through one entry and keep it in the other. "+
			"Remove the entry to be destroyed with `state rm`. If that is a deposed object, the whole resource goes with it: import it again.", object)
	}
}
