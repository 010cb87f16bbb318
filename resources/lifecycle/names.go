package lifecycle

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"strings"
	"sync"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/schema"
)

// The CLI does not order two resources for the sake of a name that one gives up and the other takes.

// itsName is what an object gives up that is renamed or destroyed.
const itsName = "name"

// renaming is in the name that an object has between giving up its own and getting the next.
const renaming = "renaming"

// keptLength leaves room for a mark within the 50 characters that the strictest kind allows.
const keptLength = 32

func markOf(id, word string) string {
	hash := sha256.Sum256([]byte(id))
	return fmt.Sprintf("-%s-%x", word, hash[:4])
}

func isSetAside(name, id, word string) bool { return strings.HasSuffix(name, markOf(id, word)) }

// nameOf returns the name of an object that can be renamed, or null.
func (r *Resource[M, E]) nameOf(model M) schema.String {
	if r.Rename == nil {
		return schema.String{}
	}
	return schema.NonZero(r.text(model))
}

// setAside frees an object's name, and says why in the new one.
func (r *Resource[M, E]) setAside(ctx context.Context, run *Run, model M, word string) error {
	name := []rune(r.nameOf(model).Get())
	if len(name) == 0 {
		return nil
	}
	return r.Rename(ctx, Bind[E](run), model, string(name[:min(len(name), keptLength)])+markOf(metaOf(&model).ID.Get(), word))
}

// makeRoom deals with the object that is in a create's way, if the plan has that give way.
func (r *Resource[M, E]) makeRoom(ctx context.Context, run *Run, a *Apply[M], conflict string) (made bool, err error) {
	switch isDoomed := run.IsDestroyed(path.Base(conflict)); {
	case isDoomed && run.AdoptExisting: // it is there to be adopted, by its own successor too
		return false, nil
	case isDoomed && r.Disposable:
		old, err := r.find(ctx, run, conflict)
		if err == nil {
			err = r.Delete(ctx, Bind[E](run), r.unplanned(ctx, old, a.Diagnostics))
		}
		return true, While("deleting "+conflict+", whose place it takes", client.UnlessGone(err))
	default:
		return r.takeName(ctx, run, a, conflict)
	}
}

// takeName frees the planned name, if the object that has it gives it up in the same plan. So names can be swapped.
func (r *Resource[M, E]) takeName(ctx context.Context, run *Run, a *Apply[M], conflict string) (freed bool, err error) {
	id := path.Base(conflict)
	if r.Rename == nil || id == metaOf(&a.Prior).ID.Get() || !run.GivesUp(id, itsName) {
		return false, nil
	}
	unlock, err := client.Lock[Meta](ctx, run, id)
	if err != nil {
		return false, err
	}
	defer unlock()
	if now, err := r.conflict(ctx, run, a.Planned); now != conflict || err != nil {
		return now == "", err
	}
	holder := r.Schema.Load(r.Schema.Settle(r.Schema.Store(a.Planned), schema.Data{}))
	metaOf(&holder).ID = schema.Known(id)
	return true, While("taking its name from "+id, r.setAside(ctx, run, holder, renaming))
}

// update holds the object's lock, so that nobody sets it aside once it has its next name.
func (r *Resource[M, E]) update(ctx context.Context, run *Run, a *Apply[M]) error {
	if r.nameOf(a.Prior) == r.nameOf(a.Planned) {
		return r.Update(ctx, Bind[E](run), a)
	}
	conflict, err := r.conflict(ctx, run, a.Planned)
	if err == nil && conflict != "" {
		_, err = r.takeName(ctx, run, a, conflict)
	}
	if err != nil {
		return err
	}
	unlock, err := client.Lock[Meta](ctx, run, metaOf(&a.Prior).ID.Get())
	if err != nil {
		return err
	}
	defer unlock()
	return r.Update(ctx, Bind[E](run), a)
}

// arrival is a planned create, with the import id of what is in its place now.
type arrival struct {
	replaces objectKey
	conflict func() string
}

// applying says that this run has begun to apply.
var applying Facts[struct{}, bool]

// arrivals and departures hold, by kind, the creates and the destroyed objects of this plan.
var (
	arrivals   Facts[string, []arrival]
	departures Facts[string, []objectKey]
)

// refuseRekeyed fails a plan that destroys an object at one address and makes it again at another, in either order.
// It asks the engine only where a plan has both for one kind.
func (r *Resource[M, E]) refuseRekeyed(ctx context.Context, run *Run, p *Plan[M], replaced objectKey) {
	if r.Conflict == nil || r.Disposable || run.AdoptExisting || p.Operation == Update || p.Operation == Replace {
		return
	}
	if applying.Get(run, struct{}{}) { // the halves of a create_before_destroy are planned again then, and seem unrelated
		return
	}
	leaving, coming := replaced, arrival{replaces: replaced}
	if p.Operation == Destroy {
		leaving = r.keyOf(p.Prior)
	} else {
		planned, lasting := p.Planned, context.WithoutCancel(ctx)
		coming.conflict = sync.OnceValue(func() string {
			id, _ := r.conflict(lasting, run, planned) // the apply asks again
			return id
		})
		arrivals.With(run, func(all map[string][]arrival) { all[r.Name] = append(all[r.Name], coming) })
	}
	if leaving != "" {
		departures.With(run, func(all map[string][]objectKey) { all[r.Name] = append(all[r.Name], leaving) })
		for _, other := range arrivals.Get(run, r.Name) {
			r.refuseClash(p, other, leaving)
		}
	}
	for _, other := range departures.Get(run, r.Name) {
		r.refuseClash(p, coming, other)
	}
}

func (r *Resource[M, E]) refuseClash(p *Plan[M], coming arrival, leaving objectKey) {
	id := strings.TrimPrefix(string(leaving), r.Name+" ")
	if coming.conflict == nil || coming.replaces == leaving || p.HasError() || !strings.HasSuffix(coming.conflict(), id) {
		return
	}
	p.Errorf(nil, "Destroyed and made again under another address", "This plan destroys the %s %s at one address and makes it at "+
		"another, and the CLI may do that in either order. To keep it, add:\n\n"+
		"  moved {\n    from = OLD_ADDRESS\n    to   = NEW_ADDRESS\n  }\n\n"+
		"To get a new one, give it another name, or remove the old one in an apply of its own.", r.Noun, id)
}
