package lifecycle

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/schema"
)

// Use is a resource's hold on another object, or on an address that only one can have.
type Use struct {
	ID schema.String
	At schema.Location
	// Of is the kind of the object, if one of that kind can be handed over.
	Of Kind
	// By is the engine's object that has the hold, if that is not the resource's own.
	By schema.String
	// Lasting means that it outlives the resource, which goes to the recycle bin.
	Lasting bool
}

// User is what keeps the engine from deleting an object.
type User struct {
	ID, Label string
	// Via is what it holds, if that is only a part of the object, as a profile is of its network.
	Via string
}

// UserCalled returns a User with the usual label.
func UserCalled(noun, name, id, via string) User {
	return User{id, fmt.Sprintf("%s %q", noun, name), via}
}

func (u User) releasing(id string) release {
	if u.Via != "" {
		id = u.Via
	}
	return release{u.ID, id}
}

// Resources are planned in no fixed order, so each side of a clash notes itself, and the second one reports it.
var (
	// keepers holds the labels of the resources that keep a hold. User is "" where a manifest names the object.
	keepers Facts[release, string]
	// needs holds, for each hold that must go, what the plan does that needs it.
	needs Facts[release, string]
	// usersOf holds the holds on each object that the plan destroys.
	usersOf Facts[string, []release]
	// priors holds the M of each object that was planned, for the second plan of a replacement.
	priors Facts[objectKey, any]
)

// Need fails the plan if a resource in it keeps a user's hold on an object. reason reads as "destroys disk x" does.
func (r *Run) Need(d *schema.Diagnostics, user, object, reason string) {
	hold := release{user, object}
	needs.Add(r, hold, reason)
	if keeper := keepers.Get(r, hold); keeper != "" {
		reportKept(d, nil, reason, keeper)
	} else if keeper := keepers.Get(r, release{user, everything}); keeper != "" && !r.WillDestroy(user) {
		reportKept(d, nil, reason, keeper)
	}
}

func (r *Run) keep(d *schema.Diagnostics, at schema.Location, hold release, keeper string) {
	keepers.Add(r, hold, keeper)
	var reason string
	needs.With(r, func(all map[release]string) {
		if reason = all[hold]; hold.Object != everything {
			return
		}
		for needed, why := range all {
			if needed.User == hold.User {
				reason = why
			}
		}
	})
	if reason != "" {
		reportKept(d, at, reason, keeper)
	}
}

func reportKept(d *schema.Diagnostics, at schema.Location, reason, keeper string) {
	d.Errorf(at, "Still in use", "This plan %s, but %s keeps using it. "+
		"In the same edit, take it from there, name another one, or delete that user too.", reason, keeper)
}

// self is how releases name an object. An attachment has its disk's id, and so goes by its key.
func (r *Resource[M, E]) self(model M) string {
	if r.identity().Has(metaOf(&r.Schema.Fields).ID) {
		return metaOf(&model).ID.Get()
	}
	return string(r.keyOf(model))
}

func (r *Resource[M, E]) uses(model M) []Use {
	if r.Uses == nil {
		return nil
	}
	return slices.DeleteFunc(r.Uses(model), func(use Use) bool { return !use.ID.IsKnown() })
}

func (u Use) holdOf(self string) release { return release{u.By.Or(self), u.ID.Get()} }

// givenUp returns the uses that a change ends, and those that go on.
func (r *Resource[M, E]) givenUp(c *Change[M], destroys bool) (ended, kept []Use) {
	self := r.self(c.Prior)
	if !destroys {
		kept = r.uses(c.Planned)
	}
	if !destroys && r.Abandons != nil {
		kept = append(kept, r.uses(r.Abandons(c))...)
	}
	for _, use := range r.uses(c.Prior) {
		switch isSame := func(other Use) bool { return other.holdOf(self) == use.holdOf(self) }; {
		case slices.ContainsFunc(kept, isSame):
		case destroys && use.Lasting:
			kept = append(kept, use)
		default:
			ended = append(ended, use)
		}
	}
	return ended, kept
}

// planUses notes what a plan gives up and keeps, and fails it where two resources disagree.
// It returns the holds that a delete counts on being given up.
func (r *Resource[M, E]) planUses(ctx context.Context, run *Run, p *Plan[M], replaced objectKey, changes bool) []release {
	label := r.Noun + " " + r.name(p.Prior, p.Planned)
	for _, use := range r.uses(p.Config) {
		run.keep(p.Diagnostics, use.At, release{Object: use.ID.Get()}, label)
	}
	c := p.Change
	if p.Operation == Create {
		prior, replaces := priors.Get(run, replaced).(M)
		if run.record.add(release{r.Name + " " + r.text(p.Planned), aChange}); !replaces {
			return nil
		}
		c.Prior = r.Schema.Overlay(prior, r.Schema.Pick(p.Planned, r.Schema.Changing(schema.StateOnly)))
	} else {
		priors.Add(run, r.keyOf(p.Prior), p.Prior)
	}
	self, destroys := r.self(c.Prior), p.Operation != Update
	ended, kept := r.givenUp(&c, destroys)
	if p.Operation == Replace { // only the second plan knows whether it is recycled
		kept = nil
	}
	for _, use := range kept {
		if destroys {
			run.keep(p.Diagnostics, nil, release{Object: use.ID.Get()}, r.Noun+" "+r.name(c.Prior)+", which goes to the recycle bin,")
		} else {
			run.keep(p.Diagnostics, use.At, use.holdOf(self), label)
		}
	}
	if r.UsesUnseen && !destroys {
		run.keep(p.Diagnostics, nil, release{self, everything}, label)
	}
	if changes {
		run.record.add(append(r.releasesOf(&c, ended, destroys), release{self, aChange})...)
	}
	if !destroys {
		return nil
	}
	return slices.Concat(r.planLeaving(ctx, run, &c), countedOn(run, ended))
}

func (r *Resource[M, E]) releasesOf(c *Change[M], ended []Use, destroys bool) (given []release) {
	self := r.self(c.Prior)
	for _, use := range ended {
		given = append(given, use.holdOf(self))
	}
	if name := r.nameOf(c.Prior); name.IsKnown() && (destroys || name != r.nameOf(c.Planned)) {
		given = append(given, release{self, itsName})
	}
	if destroys {
		given = append(given, release{self, everything})
	}
	return given
}

// planLeaving asks who uses an object that is to be destroyed. It can only warn of those that are not planned yet.
func (r *Resource[M, E]) planLeaving(ctx context.Context, run *Run, c *Change[M]) (holds []release) {
	self, label := r.self(c.Prior), r.Noun+" "+r.name(c.Prior)
	run.Need(c.Diagnostics, "", self, "destroys "+label)
	if r.Parts != nil {
		for _, part := range r.Parts(c.Prior) {
			run.Need(c.Diagnostics, "", part.Get(), "destroys "+label)
		}
	}
	if r.Users == nil || c.HasError() {
		return nil
	}
	users, err := r.Users(ctx, Bind[E](run), c.Prior)
	if err != nil && !client.IsDenied(err) && client.UnlessGone(err) != nil {
		c.Warnf(nil, "Plan not checked against the engine", "The users of %s could not be read, "+
			"so apply may find it in use: %v.", label, err)
	}
	var open []string
	for _, user := range users {
		hold := user.releasing(self)
		holds = append(holds, hold)
		if run.Need(c.Diagnostics, hold.User, hold.Object, "destroys "+label); !run.WillGiveUp(hold.User, hold.Object) {
			open = append(open, user.Label)
		}
	}
	usersOf.Add(run, self, holds)
	if slices.Sort(open); len(open) > 0 && !c.HasError() {
		c.Warnf(nil, title(r.Noun)+" in use", "The %s is used by %s. It is deleted once this apply has taken it from there. "+
			"If this plan does not, apply leaves it untouched and fails.", label, Few(slices.Compact(open)))
	}
	return holds
}

// countedOn returns what is known so far of the end of the objects that a destroyed resource had used.
func countedOn(run *Run, ended []Use) (counted []release) {
	for _, use := range ended {
		for _, id := range []string{use.ID.Get(), use.By.Get()} {
			if run.WillDestroy(id) {
				counted = append(append(counted, release{id, everything}), usersOf.Get(run, id)...)
			}
		}
	}
	return counted
}

// Few joins the first labels of what may be many.
func Few(labels []string) string {
	const most = 10
	if len(labels) > most {
		labels = append(labels[:most:most], fmt.Sprintf("%d more", len(labels)-most))
	}
	return schema.Join(labels)
}
