package edits

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator/sdn"
)

// Step is one run of the CLI: a manifest, and the addresses to -replace.
type Step struct {
	Manifest
	replace []string
}

// remedy is what a person does whose plan has failed with a phrase.
type remedy struct {
	phrase string
	steps  []Step
}

// Change is an edit, and what must come of it.
type Change struct {
	from Manifest
	to   Step
	// refused means that the plan must fail, and name one of the remedies. Otherwise one apply must work.
	refused  bool
	remedies []remedy
}

// Stage is a workspace whose objects all have names that start with local.prefix.
type Stage struct {
	T         testing.TB
	Workspace *harness.Workspace
	// API is an administrator's.
	API cases.API
	// SDN is nil on a real engine.
	SDN    *sdn.Service
	Locals cases.Locals
	// VMLines are in each VM that has no such arguments itself.
	VMLines string

	// applied is the manifest that the engine matches, and state and census are as it left them.
	applied Manifest
	state   map[string]identity
	census  *census
	// outside is in another state.
	outside map[string]identity
	// former has labels for the ids of earlier states.
	former map[string]string
	used   map[string]bool
}

// Open prepares an empty stage.
func Open(s Stage) *Stage {
	s.census, s.former, s.used = &census{}, map[string]string{}, map[string]bool{}
	s.Workspace.WriteFile("disk.raw", harness.ImageBytes("raw"))
	s.Workspace.WriteFile("cd.iso", strings.Repeat("\x00", 0x8000)+"\x01CD001"+harness.ImageBytes("iso")[6:])
	s.Locals = maps.Clone(s.Locals)
	return &s
}

func (s *Stage) must(err error) {
	if err != nil {
		s.T.Fatal(err)
	}
}

func (s *Stage) write(m Manifest) {
	for _, o := range m.objects {
		s.used[o.kind] = true
		if o.kind == sdnNetwork { // for the engine's copy
			s.used[network], s.used[vnicProfile] = true, true
		}
	}
	if s.used[permission] && s.Locals["role"] == "" {
		for _, role := range s.get("/roles").Children {
			if role.Get("name") == "DiskCreator" {
				s.Locals["role"] = role.ID
			}
		}
	}
	if s.used[macPool] {
		s.Locals.Provide(s.T, s.API, "local.macs")
	}
	s.Workspace.WriteFile("locals.tf", s.Locals.Block())
	s.Workspace.Write(m.text(s.VMLines))
}

func (s *Stage) readState() {
	s.state = map[string]identity{}
	maps.Copy(s.state, s.outside)
	for address, instance := range s.Workspace.State() {
		var i identity
		s.must(json.Unmarshal(instance.Attributes, &i))
		s.state[address] = i
	}
}

// Try makes a change, and says how it broke the rule. After an error the stage is of no further use.
func (s *Stage) Try(c Change, mode Mode) error {
	if err := s.reach(c.from); err != nil {
		return err
	}
	if c.refused {
		return s.describe(s.refuses(c, mode), c.from, c.to)
	}
	return s.describe(s.works(c.to, mode), c.from, c.to)
}

// reach applies the manifest that a change starts from.
func (s *Stage) reach(m Manifest) error {
	if before := s.applied; m.text("") != before.text("") {
		if err := s.applies(Step{Manifest: m}, Plain, nil); err != nil {
			return s.describe(fmt.Errorf("setting up: %w", err), before, Step{Manifest: m})
		}
	}
	return nil
}

func (s *Stage) describe(err error, from Manifest, to Step) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w\n----- on %s, from this manifest\n%s----- to this one %s\n%s",
		err, s.Workspace.CLI, from.text(""), strings.Join(to.flags(), " "), to.text(""))
}

// applies checks one apply by what the engine then shows, which is also to have some objects of other states.
func (s *Stage) applies(step Step, mode Mode, others []object) error {
	// What must be empty waits to hear that its occupants go too, and cannot while the CLI plans nothing beside it.
	gone := s.applied.beyond(step.Manifest)
	if mode == Serial && len(gone) > 1 && slices.ContainsFunc(gone, func(o object) bool { return kinds[o.kind].mustBeEmpty }) {
		mode = Plain
	}
	state, before := s.state, s.census
	plan := s.planAndApply(step, mode)
	switch {
	case plan.failure != "" && plan.wrote:
		return fmt.Errorf("the plan passed, and the apply failed:\n%s", plan.failure)
	case plan.failure != "":
		return fmt.Errorf("it should work, and was refused:\n%s", plan.failure)
	}
	s.readState()
	s.applied = Manifest{objects: step.objects, emptied: step.emptied}
	return errors.Join(s.mismatches(slices.Concat(step.objects, others)), s.surprises(step, plan, state, before))
}

func (s *Stage) works(step Step, mode Mode, others ...object) error {
	if err := s.applies(step, mode, others); err != nil || len(step.objects) == 0 {
		return err
	}
	if next := s.run("plan"); next.failure != "" || len(next.changes) > 0 {
		return fmt.Errorf("the next plan is not empty: %s\n%s", strings.Join(next.changes, ", "), next.failure)
	}
	return nil
}

// warns checks that a plan passes, with a warning about an object.
func (s *Stage) warns(step Step, of object, mode Mode) error {
	if plan := s.plan(step, mode); plan.failure != "" || !s.warnsOf(plan, of) {
		return fmt.Errorf("the plan should pass, and warn of %s:\n%s", of.address(), plan.failure)
	}
	return nil
}

func (s *Stage) refuses(c Change, mode Mode) error {
	refusal := s.plan(c.to, mode).failure
	if refusal == "" {
		return errors.Join(errors.New("the plan should refuse it, and passed"), s.works(c.to, mode))
	}
	if err := s.mismatches(c.from.objects); err != nil {
		return fmt.Errorf("the refused plan changed something: %w", err)
	}
	offered := slices.IndexFunc(c.remedies, func(r remedy) bool { return strings.Contains(refusal, r.phrase) })
	if offered < 0 {
		return fmt.Errorf("the refusal has no remedy that fits:\n%s", refusal)
	}
	for i, step := range c.remedies[offered].steps {
		if err := s.works(step, mode); err != nil {
			return fmt.Errorf("step %d of the remedy: %w\n----- the refusal\n%s----- that step\n%s", i+1, err, refusal, step.text(""))
		}
	}
	return nil
}
