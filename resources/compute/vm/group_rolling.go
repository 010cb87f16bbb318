package vm

import (
	"fmt"
	"slices"
	"time"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
)

// A replacement is a delete and then a create, which the CLI schedules as it likes. So a member's delete takes the
// group's turn, and leaves the group waiting for a new member. The next turn comes when that has been made.

// createWindow is how long the CLI may take to begin a create. After that, the waiting deletes are what it has no room for.
const createWindow = 30 * time.Second

// newcomer is a member that this apply makes. Its name is "" where the plan did not know it.
type newcomer struct{ group, name string }

type arrival struct {
	awaitedSince time.Time
	begun, ended bool
}

var (
	arrivals lifecycle.Facts[newcomer, arrival]
	// replacedMembers counts those of each group that this run has planned so far.
	replacedMembers lifecycle.Facts[string, int]
)

func groupTopic(group string) string { return groupWord + " " + group }

// announceRolling is for the first plan of a replacement.
func announceRolling(run *lifecycle.Run, p *lifecycle.Plan[Model]) {
	group, count := groupOf(p.Planned), 0
	if group == "" || p.Prior.PowerState.Get() != up {
		return
	}
	replacedMembers.With(run, func(counts map[string]int) {
		counts[group]++
		count = counts[group]
	})
	switch isRemade := run.WillDestroy(p.Prior.TemplateID.Get()) || run.WillDestroy(p.Prior.SourceVMID.Get()); {
	case count > 1 && isRemade:
		p.Errorf(attr.RestartGroup, "The group cannot be replaced in turn", "This plan replaces what the members of restart group %q "+
			"are made from, and the CLI destroys all of them before it does that. Keep the old template, and make the new one as "+
			"another resource in an apply of its own first. To have all down at once, remove restart_group.", group)
	case count == 2:
		p.Warnf(attr.RestartGroup, "Members are replaced one at a time", "In restart group %q, the next VM is destroyed only when the "+
			"last one's successor is up. For that, -parallelism (10 unless set) must be at least the number of members that are replaced, "+
			"none of them may depend on another, and what they are made from should exist already. "+
			"Otherwise the apply stops with the remaining members untouched, and you apply again.", group)
	}
}

// foretellArrival makes the deletes of a plan wait for a member that is missing or down, as after an apply that has failed.
func foretellArrival(run *lifecycle.Run, p *lifecycle.Plan[Model]) {
	group, old := groupOf(p.Planned), refreshed.Get(run, p.Planned.Name.Get())
	isOut := old == nil && p.Predecessor == "" || old != nil && (old.halfMade || old.Status.Get() != string(compute.VMUp))
	if group != "" && isOut && p.Planned.Name.IsKnown() {
		run.Foretell(groupTopic(group), p.Planned.Name.Get())
	}
}

// expect has a group wait for a new member, unless that has begun to arrive.
func expect(run *lifecycle.Run, member newcomer) {
	arrivals.Add(run, member, arrival{awaitedSince: run.Now()})
}

// rolls reports whether a delete is the first half of the replacement of a member that is in service.
func rolls(a *lifecycle.Apply[Model], vm *compute.VM) bool {
	return a.Successor.RestartGroup.IsKnown() && a.Successor.PowerState.Get() != down && !a.HalfMade && vm.Status == compute.VMUp
}

// takeTurnToLeave waits for as long as the others' own timeouts allow them. leave gets the error of the delete.
func takeTurnToLeave(e engine, a *lifecycle.Apply[Model]) (leave func(error), err error) {
	group := a.Successor.RestartGroup.Get()
	successor := newcomer{group, a.Successor.Name.Get()}
	for _, name := range without(a.Foretold(groupTopic(group)), successor.name) {
		expect(e.Run, newcomer{group, name})
	}
	release, err := turn{e, a.Prior.ID.Get(), a.Successor}.take(a.Untimed())
	return func(err error) {
		if noteFailure(e.Run, group, err); err == nil {
			arrivals.With(e.Run, func(all map[newcomer]arrival) { all[successor] = arrival{awaitedSince: e.Now()} })
		}
		if release != nil {
			release()
		}
	}, err
}

// arrive tells a group that a create has begun. end gets its error.
func arrive(run *lifecycle.Run, planned Model) (end func(error)) {
	member := newcomer{groupOf(planned), planned.Name.Get()}
	if member.group == "" {
		return func(error) {}
	}
	arrivals.With(run, func(all map[newcomer]arrival) {
		if _, isExpected := all[member]; !isExpected {
			delete(all, newcomer{group: member.group})
		}
		all[member] = arrival{begun: true}
	})
	return func(err error) {
		noteFailure(run, member.group, err)
		arrivals.With(run, func(all map[newcomer]arrival) { all[member] = arrival{begun: true, ended: true} })
	}
}

// haveArrived gives up on a create that does not begin, so that the waiting members never keep it from its turn for good.
func (t turn) haveArrived(group string) (complete bool, err error) {
	var awaited []arrival
	arrivals.With(t.Run, func(all map[newcomer]arrival) {
		for member, each := range all {
			if member.group == group && !each.ended {
				awaited = append(awaited, each)
			}
		}
	})
	if slices.ContainsFunc(awaited, func(each arrival) bool { return !each.begun && t.Since(each.awaitedSince) > createWindow }) {
		return false, fmt.Errorf("the CLI has not begun to make a missing member within %s. Apply again, with -parallelism "+
			"at least the number of members that are replaced, and with no member that depends on another", createWindow)
	}
	return len(awaited) == 0, nil
}
