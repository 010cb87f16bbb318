package lifecycle

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/schema"
)

// The CLI deletes an object before it updates those that give it up. So the delete hands the object
// over: it renames it, and the apply of its last user deletes it.

// deleted is in the name of an object that was handed over, by which a later run knows it. The format is released.
const deleted = "deleted"

// deletion deletes an object that was handed over, unless it still has a user.
type deletion func(context.Context, *schema.Diagnostics)

var (
	// awaiting holds, by user, the deletions that wait for it.
	awaiting Facts[string, []deletion]
	// spent holds the releases that were applied. A user that is still there after its own will stay.
	spent Facts[release, bool]
)

// Destroys reports whether the plan of this delete also destroys another object.
func (a *Apply[M]) Destroys(id string) bool { return a.approved[release{id, everything}] }

// TakesAlong reports whether the plan of this delete has an object go, by itself or with another.
func (a *Apply[M]) TakesAlong(id string) bool { return a.approved.has(id, Along) }

// Staying looks for an object's users, and returns those too that the plan of this delete does not take it from.
// One that lets go during a look seems to stay, so only those stay that two looks in a row say do.
func (a *Apply[M]) Staying(run *Run, id string, look func() ([]User, error)) (users, staying []User, err error) {
	for {
		before := staying
		users, err = look()
		staying = slices.DeleteFunc(slices.Clone(users), func(user User) bool {
			isDue := func(each release) bool { return a.approved[each] && !spent.Get(run, each) }
			return isDue(user.releasing(id)) || isDue(release{user.ID, everything}) || isDue(release{user.ID, Along})
		})
		if err != nil || !slices.ContainsFunc(staying, func(user User) bool { return !slices.Contains(before, user) }) {
			return users, staying, err
		}
	}
}

// deleteOrHandOver leaves it to Delete to refuse an object that a user keeps.
func (r *Resource[M, E]) deleteOrHandOver(ctx context.Context, run *Run, a *Apply[M]) error {
	e, id := Bind[E](run), r.self(a.Prior)
	if r.Users == nil || len(a.approved) == 0 {
		return r.Delete(ctx, e, a)
	}
	unlock, err := client.Lock[Meta](ctx, run, id)
	if err != nil {
		return err
	}
	defer unlock()
	isHandedOver := false
	finish := func(ctx context.Context, d *schema.Diagnostics) { r.finishDeletion(ctx, run, a, &isHandedOver, d) }
	users, staying, err := a.Staying(run, id, func() ([]User, error) {
		users, err := r.Users(ctx, e, a.Prior)
		awaiting.With(run, func(all map[string][]deletion) {
			for _, user := range users {
				all[user.ID] = append(all[user.ID], finish)
			}
		})
		return users, err
	})
	if err != nil || len(users) == 0 || len(staying) > 0 {
		return r.Delete(ctx, e, a)
	}
	err = r.setAside(ctx, run, a.Prior, deleted)
	if isHandedOver = err == nil; isHandedOver {
		run.record.add(release{id, everything}) // for an apply that has no record
	}
	return While("renaming it until its users have given it up", err)
}

// finishDeletion can only warn of a failure, since the object has left the state.
func (r *Resource[M, E]) finishDeletion(ctx context.Context, run *Run, a *Apply[M], isDue *bool, d *schema.Diagnostics) {
	e, id := Bind[E](run), r.self(a.Prior)
	err := Guard(func() error {
		unlock, err := client.Lock[Meta](ctx, run, id)
		if err != nil {
			return err
		}
		defer unlock()
		if !*isDue {
			return nil
		}
		if users, err := r.Users(ctx, e, a.Prior); err != nil || len(users) > 0 {
			return err
		}
		*isDue = false
		return r.Delete(ctx, e, a)
	})
	if client.UnlessGone(err) != nil {
		d.Warnf(nil, "A "+r.Noun+" is left behind", "The %s %s has left the state, but could not be deleted: %v. "+
			"Delete it in the portal.", r.Noun, r.label(a), err)
	}
}

// deleteIfHandedOver implements Kind, for an object that an earlier run handed over.
func (r *Resource[M, E]) deleteIfHandedOver(ctx context.Context, run *Run, id string, d *schema.Diagnostics) {
	if found, err := r.find(ctx, run, id); err == nil && isSetAside(r.nameOf(found).Get(), id, deleted) {
		r.finishDeletion(ctx, run, r.unplanned(ctx, found, d), new(true), d)
	}
}

// find reads an object that no state holds.
func (r *Resource[M, E]) find(ctx context.Context, run *Run, importID string) (M, error) {
	found, err := r.Import(ctx, Bind[E](run), importID)
	if err != nil {
		return found, err
	}
	return r.observe(ctx, run, Read[M]{Prior: found, Diagnostics: new(schema.Diagnostics)})
}

// unplanned returns the delete of such an object.
func (r *Resource[M, E]) unplanned(ctx context.Context, found M, d *schema.Diagnostics) *Apply[M] {
	return &Apply[M]{Change: Change[M]{Prior: found, Diagnostics: d, declared: r.Schema}, State: found, unlimited: ctx}
}

// letGo follows an update or a delete that has succeeded, and deletes what waited for it.
func (r *Resource[M, E]) letGo(run *Run, a *Apply[M], destroyed bool) {
	ctx, cancel := a.Recovery()
	defer cancel()
	ended, _ := r.givenUp(&a.Change, destroyed)
	var users []string
	for _, each := range r.releasesOf(&a.Change, ended, destroyed) {
		spent.Add(run, each, true)
		users = append(users, each.User)
	}
	slices.Sort(users)
	for _, user := range slices.Compact(users) {
		for _, finish := range awaiting.Get(run, user) {
			finish(ctx, a.Diagnostics)
		}
	}
	for _, use := range ended {
		if use.Of != nil && !destroyed {
			use.Of.deleteIfHandedOver(ctx, run, use.ID.Get(), a.Diagnostics)
		}
	}
}

// HasGivenUp reports whether the apply in which a user gives up an object or an address has succeeded.
func (r *Run) HasGivenUp(user, object string) bool { return spent.Get(r, release{user, object}) }
