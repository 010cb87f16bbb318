package resources

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"terraform-provider-zvirt/schema"
)

func (r *Resource[M]) conflict(ctx context.Context, engine *Engine, planned M) (string, error) {
	if r.Conflict == nil {
		return "", nil
	}
	return r.Conflict(ctx, engine, planned)
}

func (r *Resource[M]) announceAdoption(ctx context.Context, engine *Engine, p *Plan[M]) error {
	id, err := r.conflict(ctx, engine, p.Planned)
	if id != "" {
		p.Warnf(nil, "Existing "+r.Noun+" will be adopted",
			"The %s %s already has this name. Unless this plan destroys it first, apply takes it under management as it is (adopt_existing).", r.Noun, id)
	}
	return err
}

// adopt deals with an object that already has the planned name, and never changes it.
// If it takes the object under management, it returns a mark for the state that does.
func (r *Resource[M]) adopt(ctx context.Context, engine *Engine, a *Apply[M]) (mark string, err error) {
	id, err := r.conflict(ctx, engine, a.Planned)
	if id == "" || err != nil {
		return "", err
	}
	if !engine.AdoptExisting {
		return "", r.nameTaken(id, "")
	}
	found, err := r.Import(ctx, engine, id)
	if err != nil {
		return "", err
	}
	asked := r.Schema.Load(r.Schema.Settle(r.Schema.Store(a.Planned), schema.Data{}))
	r.Schema.Copy(&asked, found, r.Schema.Set(found)...)
	observed, err := r.observe(ctx, engine, Read[M]{Prior: asked, Fill: schema.FillUnmanaged, Diagnostics: a.Diagnostics})
	if err != nil {
		return "", err
	}
	fixed := r.Schema.Named(schema.Replace)
	if unmet := r.Schema.Unmet(r.Schema.Pick(a.Config, fixed...), observed); len(unmet) > 0 {
		return "", r.nameTaken(id, fmt.Sprintf(" It is not adopted, because it has another %s.", List(unmet)))
	}

	advice := "It matches the manifest."
	unmet := slices.DeleteFunc(r.Schema.Unmet(a.Planned, observed), func(name string) bool { return slices.Contains(fixed, name) })
	if len(unmet) > 0 {
		advice = fmt.Sprintf("It differs from the manifest in %s. The next plan shows those changes.", List(unmet))
	}
	a.Warnf(nil, "Existing "+r.Noun+" adopted", "The %s %s already had this name, and is now managed here. Nothing was changed on it. %s", r.Noun, id, advice)
	a.observed, mark = &observed, uuid.NewString()
	engine.holders.adopted.Store(metaOf(&observed).ID.Get(), mark)
	return mark, nil
}

func (r *Resource[M]) nameTaken(id, why string) error {
	return fmt.Errorf("it already exists as %s, which was left untouched.%s Change the manifest to make another, or manage that one with:\n\n"+
		"  import {\n    to = %s.NAME\n    id = %q\n  }\n", id, why, r.Name, id)
}

// delete spares an object that another resource has just adopted. Under
// create_before_destroy, that is what a resource does with its own predecessor.
func (r *Resource[M]) delete(ctx context.Context, engine *Engine, a *Apply[M], mark string) error {
	id := metaOf(&a.Prior).ID.Get()
	if adopter, ok := engine.holders.adopted.Load(id); ok && adopter != mark {
		a.Warnf(nil, "Adopted "+r.Noun+" kept", "The %s %s was not destroyed, because this apply has adopted it under its name. "+
			"To really replace it, give the new one another name, or do without create_before_destroy.", r.Noun, id)
		return nil
	}
	return r.Delete(ctx, engine, a)
}

// holders keeps an adopted object from being destroyed through the state that held it before.
type holders struct {
	adopted sync.Map // id to mark, in this apply

	mu              sync.Mutex
	kept, destroyed map[string]string // id to mark, in this plan
}

// plan covers an apply that stopped between the adoption and the delete that would have spared the object.
func (h *holders) plan(typeName, id, mark string, destroys bool, d *schema.Diagnostics) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.kept == nil {
		h.kept, h.destroyed = map[string]string{}, map[string]string{}
	}
	if destroys {
		h.destroyed[id] = mark
	} else if mark != "" {
		h.kept[id] = mark
	}
	keeper, kept := h.kept[id]
	if destroyer, destroyed := h.destroyed[id]; kept && destroyed && keeper != destroyer {
		d.Errorf(nil, "Object held twice", "The state holds %s %s twice: once adopted, and once to be destroyed, which would take the adopted one with it. "+
			"Remove the resource from state with `state rm`, and import it again.", typeName, id)
	}
}

// List joins names as a sentence does.
func List(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
