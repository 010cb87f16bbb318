package lifecycle

import (
	"errors"
	"slices"
	"strings"

	"terraform-provider-zvirt/schema"
)

// A plan judges the engine as it will be. What stands in the way today, and may be gone by the resource's turn in the
// apply, is an obstacle: see schema.Diagnostics.Obstaclef. Core plans again at that turn, and an obstacle
// that is still there goes through private state to the apply, which refuses the change before its first write.

// obstacle is why an apply must not begin.
type obstacle struct {
	Attribute string `json:"attribute,omitempty"`
	Detail    string `json:"detail"`
}

// fate is what a run has planned for an object so far. An object that a manifest refers to is planned first.
type fate struct {
	planned, changes, goes bool
	// awaited is the error for a plan that keeps the object, after another has needed it out of the way.
	awaited *schema.Diagnostic
}

var fates Facts[string, fate]

// Outlook is that of an obstacle which a change to an object would remove. clears says that this run has planned that change.
func (r *Run) Outlook(id string, clears bool) schema.Outlook {
	switch {
	case clears:
		return schema.Clears
	case fates.Get(r, id).planned:
		return schema.Stays
	default:
		return schema.MayClear
	}
}

// InUsef reports an obstacle that lasts until some objects, which use this one, are destroyed or changed. Core destroys a user
// before it changes what that refers to, but updates it afterwards. So a user that is planned later, and stays, fails its plan.
func (p *Plan[M]) InUsef(run *Run, userIDs []string, at schema.Location, summary, format string, args ...any) {
	var refusal schema.Diagnostics
	refusal.Errorf(nil, summary, format, args...)
	outlook, insists := schema.Clears, !p.isUnedited()
	fates.With(run, func(all map[string]fate) {
		for _, id := range userIDs {
			switch user := all[id]; {
			case user.goes:
			case user.planned && !user.changes:
				outlook = schema.Stays
			default:
				outlook = min(outlook, schema.MayClear)
			}
		}
		for _, id := range userIDs {
			if user := all[id]; insists && outlook != schema.Stays {
				user.awaited = &refusal[0]
				all[id] = user
			}
		}
	})
	p.Obstaclef(outlook, at, summary, format, args...)
}

// conclude tells the run of a plan, settles its obstacles, and returns the first for the apply, or nil.
func (p *Plan[M]) conclude(run *Run, changes bool) (first *obstacle) {
	if p.Predecessor != "" {
		p.Insist()
	}
	if i := slices.IndexFunc(*p.Diagnostics, schema.Diagnostic.IsObstacle); i >= 0 && p.Operation != Destroy {
		found := (*p.Diagnostics)[i]
		name, _, _ := strings.Cut(strings.ReplaceAll(found.Path.String(), "[", "."), ".")
		first = &obstacle{name, found.Detail}
	}
	p.wordObstacles()
	p.noteFate(run, changes)
	return first
}

// Insist makes errors of the obstacles that no plan clears. A replacement must: it would be refused only after its first half.
func (p *Plan[M]) Insist() {
	for i, d := range *p.Diagnostics {
		if d.Outlook == schema.MayClear {
			d.IsError, d.Outlook = true, schema.Stays
			d.Detail += "\n\nA replacement destroys the old object first, so put this right in an apply of its own."
			(*p.Diagnostics)[i] = d
		}
	}
}

func (p *Plan[M]) wordObstacles() {
	*p.Diagnostics = slices.DeleteFunc(*p.Diagnostics, func(d schema.Diagnostic) bool { return d.Outlook == schema.Clears })
	for i, d := range *p.Diagnostics {
		if d.IsObstacle() {
			(*p.Diagnostics)[i].Detail += "\n\nIf that still holds when the apply reaches this resource, it refuses the change " +
				"and writes nothing. A resource of the same apply that puts it right must come first, as by depends_on."
		}
	}
}

func (p *Plan[M]) noteFate(run *Run, changes bool) {
	id, goes := metaOf(&p.Prior).ID.Get(), p.Operation != Update
	if p.Operation == Create {
		id = p.Predecessor
	}
	if id == "" {
		return
	}
	fates.With(run, func(all map[string]fate) {
		if awaited := all[id].awaited; awaited != nil && !goes {
			*p.Diagnostics = append(*p.Diagnostics, *awaited)
		}
		all[id] = fate{planned: true, changes: changes, goes: goes}
	})
}

// takeObstacle returns the refusal that the plan has left for the apply, or nil.
func (p *private) takeObstacle(operation verb) error {
	found, outcome := p.Obstacle, "nothing was changed"
	if p.Obstacle = nil; found == nil {
		return nil
	}
	if operation == creating {
		outcome = "it was not made"
	}
	refusal := errors.New(outcome + ", because the change cannot work: " + found.Detail)
	if found.Attribute == "" {
		return refusal
	}
	return Blame(&schema.Attribute{Name: found.Attribute}, refusal)
}
