package edits

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const stateFile = "terraform.tfstate"

// removesUnderOutsider hands a pair's holder to another state, and removes the held object from its own.
func (s *Stage) removesUnderOutsider(p Pair, from Manifest, mode Mode) error {
	if err := s.reach(from); err != nil {
		return err
	}
	own, wholeState := from.without(from.in(holder)), s.Workspace.ReadFile(stateFile)
	to := Step{Manifest: own.without(own.in(held))}
	var bereft []object // what stays of the other state if the object is taken from it
	if p.givenUp != nil {
		bereft = p.keeping(from, kept, s.literal).beyond(own)
	}
	forget := []string{"state", "rm"}
	s.outside = map[string]identity{}
	for _, o := range from.beyond(own) {
		forget, s.outside[o.address()] = append(forget, o.address()), s.state[o.address()]
	}
	s.Workspace.Must(forget...)
	if from.in(held).kind == network && from.in(holder).kind == hostNetwork {
		// A host can have a network by a label or by hand too, so a plan only warns that it stays there.
		err := s.warns(to, from.in(held), mode)
		s.Workspace.WriteFile(stateFile, wholeState)
		s.outside = nil
		return s.describe(err, own, to)
	}
	if p.refused&outside == 0 {
		err := s.works(to, mode, bereft...)
		if len(bereft) > 0 {
			s.destroyOutsiders(wholeState)
		}
		return s.describe(err, own, to)
	}
	refuses := s.refusesAtApply
	if kinds[from.in(held).kind].mustBeEmpty {
		refuses = s.refusesAtPlan
	}
	if err := refuses(to, from, mode); err != nil {
		return s.describe(err, own, to)
	}

	// The remedy is that the other state gives the object up.
	freed, ownState := p.freed(from), s.Workspace.ReadFile(stateFile)
	s.Workspace.WriteFile(stateFile, wholeState)
	s.outside = nil
	s.readState()
	if err := s.reach(freed); err != nil {
		return err
	}
	s.outside = map[string]identity{}
	for _, o := range freed.beyond(own) {
		s.outside[o.address()] = s.state[o.address()]
	}
	wholeState = s.Workspace.ReadFile(stateFile)
	s.Workspace.WriteFile(stateFile, ownState)
	if err := s.works(to, mode, freed.beyond(own)...); err != nil {
		return s.describe(fmt.Errorf("once the holder has given it up: %w", err), own, to)
	}
	s.destroyOutsiders(wholeState)
	return nil
}

// destroyOutsiders applies the last manifest to a state that also has them. Only that knows the disks of a clone whose template is gone.
func (s *Stage) destroyOutsiders(wholeState string) {
	s.Workspace.WriteFile(stateFile, wholeState)
	s.Workspace.Must("apply", "-auto-approve")
}

// refusesAtPlan checks that a plan fails, names the holder, and leaves all as it was.
func (s *Stage) refusesAtPlan(step Step, was Manifest, mode Mode) error {
	if refusal := s.plan(step, mode).failure; !strings.Contains(refusal, s.Locals["prefix"]+was.in(holder).name) {
		return fmt.Errorf("the plan should fail, and name the holder in another state:\n%s", refusal)
	}
	return s.mismatches(was.objects)
}

// refusesAtApply checks that a plan warns, and that its apply fails and leaves all as it was.
func (s *Stage) refusesAtApply(step Step, was Manifest, mode Mode) error {
	plan := s.plan(step, mode)
	if plan.failure != "" {
		return fmt.Errorf("the plan cannot know of a holder in another state, and failed:\n%s", plan.failure)
	}
	var problems []error
	if !slices.ContainsFunc(was.objects, func(o object) bool { return s.warnsOf(plan, o) }) {
		problems = append(problems, errors.New("the plan did not warn of the holder in another state"))
	}
	if s.applySaved(mode).failure == "" {
		problems = append(problems, errors.New("the apply took an object from a holder in another state"))
	}
	return errors.Join(append(problems, s.mismatches(was.objects))...)
}
