package lifecycle

import (
	"maps"
	"slices"
	"strings"
)

// release says that a user gives up an object, a name or an address.
type release struct {
	User   string `json:"user"`
	Object string `json:"object"`
}

const (
	// everything is what an object gives up that is destroyed.
	everything = "*"
	// Along is what an object gives up that only goes with another, as a snapshot does with its VM.
	Along = "along"
	// aChange stands beside the id of each object that a plan changes, and the type and name of each that it makes.
	aChange = "change"
)

type releases map[release]bool

func (all releases) has(user, object string) bool {
	return all[release{user, object}] || all[release{user, everything}]
}

// WillGiveUp reports whether this run has planned, so far, that a user gives up an object.
func (r *Run) WillGiveUp(user, object string) bool {
	r.record.mu.Lock()
	defer r.record.mu.Unlock()
	return r.record.planned.has(user, object)
}

// WillDestroy reports whether this run has planned, so far, to destroy or replace an object.
func (r *Run) WillDestroy(id string) bool { return r.WillGiveUp(id, everything) }

// TakesAlong notes that the planned destroy of one object is also that of others.
func (r *Run) TakesAlong(ids ...string) {
	for _, id := range ids {
		r.record.add(release{id, Along})
	}
}

// Foretell notes, under a topic, something that the deletes of this plan must know.
func (r *Run) Foretell(topic, item string) { r.record.add(release{topic, item}) }

// Foretold returns what the plan of this delete has noted under a topic, if its record is at hand.
func (a *Apply[M]) Foretold(topic string) (items []string) {
	for each := range a.approved {
		if each.User == topic {
			items = append(items, each.Object)
		}
	}
	return items
}

// beingApplied returns the record of the plan that a create or an update belongs to, or nil. The CLI does not name that plan,
// but it plans each change again, so it is the newest that has all the changes of this process. The caller holds mu.
func (r *record) beingApplied() releases {
	earlier := r.read()
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(earlier))) {
		if earlier[id].covers(r.planned) {
			return earlier[id]
		}
	}
	return nil
}

func (all releases) covers(again releases) bool {
	for each := range again {
		kind, _, _ := strings.Cut(each.User, " ")
		// A name may have been unknown the first time.
		if each.Object == aChange && !all[each] && !all[release{kind + " ", aChange}] {
			return false
		}
	}
	return true
}

// GivesUp reports whether the plan that is being applied has a user give up an object, a name or an address.
// If that plan was made in another directory, this is known only once the user's own apply has begun.
func (r *Run) GivesUp(user, object string) bool {
	r.record.mu.Lock()
	defer r.record.mu.Unlock()
	return r.record.planned[release{user, object}] || r.record.beingApplied()[release{user, object}]
}

// IsDestroyed is GivesUp for the whole of an object.
func (r *Run) IsDestroyed(id string) bool { return r.GivesUp(id, everything) }

// Giver returns the user that gives up an address, if GivesUp knows of one.
func (r *Run) Giver(address string) string {
	r.record.mu.Lock()
	defer r.record.mu.Unlock()
	for _, known := range []releases{r.record.planned, r.record.beingApplied()} {
		for each := range known {
			if each.Object == address {
				return each.User
			}
		}
	}
	return ""
}

// approvalOf returns what the plan of a delete gave up. Without its record, that is what it counted on.
func (r *record) approvalOf(p private) releases {
	r.mu.Lock()
	defer r.mu.Unlock()
	if found := r.read()[p.Plan]; found != nil {
		return found
	}
	counted := releases{}
	// Under create_before_destroy the CLI plans a delete again, after the users' own applies. Whoever is left then stays.
	if p.Plan != r.id {
		for _, each := range p.CountsOn {
			counted[each] = true
		}
	}
	return counted
}
