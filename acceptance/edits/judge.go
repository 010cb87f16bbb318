package edits

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"terraform-provider-zvirt/acceptance/cases"
)

// identity is what the state says of an object.
type identity struct {
	ID string
	// An SDN network has a copy in the engine, with a profile.
	CopyID    string `json:"engine_network_id"`
	ProfileID string `json:"vnic_profile_id"`
	// Disks are a VM's own.
	Disks map[string]struct{ ID string }
}

// facts are sentences about objects, which are called by their addresses.
type facts map[string]bool

func (f facts) add(format string, values ...any) { f[fmt.Sprintf(format, values...)] = true }

// notIn lists the facts that others lack, each after a lead.
func (f facts) notIn(others facts, lead string) (problems []error) {
	for _, fact := range slices.Sorted(maps.Keys(f)) {
		if !others[fact] {
			problems = append(problems, errors.New(lead+fact))
		}
	}
	return problems
}

// wanted returns what the engine should show of some objects.
func (s *Stage) wanted(objects []object) facts {
	f := facts{}
	for _, o := range objects {
		if o.kind == attachment {
			f.add("%s", strings.Join(referredTo(o.args["vm_id"]+" "+o.args["disk_id"]), " holds "))
			continue
		}
		name := ""
		if kinds[o.kind].namedBy != "" {
			name = s.Locals["prefix"] + o.name
		}
		f.add("%s exists as %q", o.address(), name)
		for argument, expression := range o.allArgs() {
			if kinds[o.kind].shown[argument] != "" {
				value, err := s.Locals.Scope().Expand("${" + expression + "}")
				s.must(err)
				f.add("%s has %s = %s", o.address(), argument, value)
			}
			for _, held := range referredTo(expression) {
				if !o.isCopyOf(argument) && !o.isWorker(argument) {
					f.add("%s holds %s", o.address(), held)
				}
			}
		}
		for alias := range s.state[o.address()].Disks {
			f.add("%s holds its disk %s", o.address(), alias)
		}
	}
	return f
}

// isCopyOf reports whether an argument names what the object was copied from, to which the engine keeps no link.
func (o object) isCopyOf(argument string) bool {
	return o.kind == template || strings.HasPrefix(argument, "source_") || argument == "template_id" && o.args["clone"] == "true"
}

// isWorker reports whether an argument names the host that only does the work on a storage domain.
func (o object) isWorker(argument string) bool { return o.kind == domain && argument == "host_id" }

// shown returns what a census shows, given the objects whose settings matter.
func (s *Stage) shown(c *census, objects []object) facts {
	f, labels := facts{}, s.labels()
	for id, seen := range c.objects {
		if label, known := labels[id]; !known {
			f.add("an object that is in no state, %s, exists as %q", id, seen.name)
		} else if state := s.state[label]; id != state.CopyID && id != state.ProfileID {
			f.add("%s exists as %q", label, seen.name)
		}
	}
	for _, l := range c.links {
		if holder, held := labels[l.holder], labels[l.held]; holder != "" && held != "" && holder != held {
			f.add("%s holds %s", holder, held)
		}
	}
	for _, id := range c.oddDrives {
		f.add("%s has another CD in its drive than in its settings", labels[id])
	}
	for _, o := range objects {
		for argument := range o.allArgs() {
			if place := kinds[o.kind].shown[argument]; place != "" {
				f.add("%s has %s = %s", o.address(), argument, c.objects[s.state[o.address()].ID].element.Get(place))
			}
		}
	}
	return f
}

// labels says what to call each id that a state of the stage has had.
func (s *Stage) labels() map[string]string {
	labels := maps.Clone(s.former)
	for address, state := range s.state {
		for id, label := range state.labels(address) {
			labels[id], s.former[id] = label, "the former "+strings.TrimPrefix(label, "its ")
		}
	}
	return labels
}

func (i identity) labels(address string) map[string]string {
	if strings.HasPrefix(address, attachment+".") { // it is only a link
		return nil
	}
	labels := map[string]string{path.Base(i.ID): address, i.CopyID: address, i.ProfileID: address}
	for alias, own := range i.Disks {
		labels[own.ID] = "its disk " + alias
	}
	delete(labels, "")
	return labels
}

// mismatches compares the engine with some objects: nothing may be missing, left over or doubled.
func (s *Stage) mismatches(objects []object) error {
	s.census = s.takeCensus()
	want, got := s.wanted(objects), s.shown(s.census, objects)
	return errors.Join(append(want.notIn(got, "the engine does not show that "), got.notIn(want, "the engine shows that ")...)...)
}

// surprises says what an apply did that its plan had not said, given the state and the census before it.
func (s *Stage) surprises(step Step, plan outcome, state map[string]identity, before *census) error {
	var problems []error
	for old, was := range state {
		address := old
		if to, moved := step.moved[old]; moved {
			address = to
		}
		now, stays := s.state[address]
		switch {
		case now.ID == was.ID:
			problems = append(problems, unannouncedRestart(address, plan, before.objects[was.ID], s.census.objects[was.ID]))
		case !plan.deletes[address]:
			problems = append(problems, fmt.Errorf("%s is gone, and the plan did not delete it", address))
		case stays && strings.HasPrefix(address, disk+".") && !slices.Contains(step.replace, address):
			problems = append(problems, fmt.Errorf("%s was replaced, and nothing asked for that", address))
		default:
			problems = append(problems, s.disksLeftBy(address, was))
		}
	}
	return errors.Join(problems...)
}

func unannouncedRestart(address string, plan outcome, before, after sighted) error {
	restarted := before.element.Get("status") == "up" && after.element.Get("status") == "up" &&
		before.element.Get("start_time") != after.element.Get("start_time")
	if announced := strings.Contains(plan.warnings[address], "VM will be restarted"); restarted != announced {
		return fmt.Errorf("%s was restarted: %t, and the plan announced a restart: %t", address, restarted, announced)
	}
	return nil
}

func (s *Stage) disksLeftBy(address string, was identity) error {
	for alias, own := range was.Disks {
		if _, err := s.API.Get("/disks/" + own.ID); !errors.Is(err, cases.ErrAbsent) {
			return errors.Join(fmt.Errorf("%s is gone, and its disk %s is not", address, alias), err)
		}
	}
	return nil
}
