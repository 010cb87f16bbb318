package lifecycle

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"terraform-provider-zvirt/schema"
)

// An adopted object must not be destroyed through another state that holds it.
// States are told apart by the mark of their adoption, which is "" if there was none.

// objectKey names an object by its type and identity. An id alone may be shared: an attachment has its disk's.
type objectKey string

// intent is what a plan means to do with an object.
type intent struct {
	object   objectKey
	destroys bool
}

var (
	// claims holds the adopter's mark, or beingDestroyed, for the objects of this apply.
	claims Facts[objectKey, string]
	// intents holds the marks of the states that this plan keeps or destroys.
	intents Facts[intent, []string]
)

const beingDestroyed = "being destroyed"

func (r *Resource[M, E]) keyOf(model M) objectKey {
	state, parts := r.Schema.Store(r.Schema.Pick(model, r.identity())), r.IdentityNames()
	for i, name := range parts {
		parts[i] = r.Schema.Text(state, name)
	}
	return objectKey(r.Name + " " + strings.Join(parts, "/"))
}

// claim records mark unless the object is claimed already, and returns the claim that holds.
func (object objectKey) claim(run *Run, mark string) (held string) {
	claims.With(run, func(all map[objectKey]string) {
		held = cmp.Or(all[object], mark)
		all[object] = held
	})
	return held
}

// delete spares an object that another resource has just adopted. Under
// create_before_destroy, that is what a resource does with its own predecessor.
func (r *Resource[M, E]) delete(ctx context.Context, run *Run, a *Apply[M], mark string) error {
	object := r.keyOf(a.Prior)
	if claim := object.claim(run, beingDestroyed); claim == beingDestroyed {
		defer claims.With(run, func(all map[objectKey]string) { delete(all, object) })
	} else if claim != mark {
		a.Warnf(nil, "Adopted "+r.Noun+" kept", "The %s %s was not destroyed, because this apply has adopted it under its name. "+
			"To really replace it, give the new one another name, or do without create_before_destroy.", r.Noun, metaOf(&a.Prior).ID.Get())
		return nil
	}
	return r.deleteOrHandOver(ctx, run, a)
}

// declare covers two resources of one name, and an apply that stopped between an adoption and
// the delete that would have spared the object.
func (i intent) declare(run *Run, mark string, d *schema.Diagnostics) {
	intents.With(run, func(all map[intent][]string) {
		all[i] = append(all[i], mark)
		if slices.ContainsFunc(all[intent{i.object, !i.destroys}], func(other string) bool { return other != mark }) {
			d.Errorf(nil, "Object held twice", "Since an adoption, the state holds %s twice. "+
				"This plan would destroy it through one entry and keep it in the other. "+
				"Remove the entry to be destroyed with `state rm`. "+
				"If that is a deposed object, the whole resource goes with it: import it again.", i.object)
		}
	})
}
