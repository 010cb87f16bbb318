package edits

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Mode is a way to run the CLI.
type Mode string

// The modes.
const (
	Plain  Mode = "plain"
	Saved  Mode = "saved"  // from a saved plan
	Serial Mode = "serial" // at -parallelism=1
)

// Modes lists them all.
var Modes = []Mode{Plain, Saved, Serial}

// outcome is what a run of the CLI said.
type outcome struct {
	// failure has the errors, and is empty after a success.
	failure string
	// warnings are by address, which is "" for a resource whose block is gone.
	warnings map[string]string
	// changes has the planned actions, and deletes the addresses whose objects those destroy.
	changes []string
	deletes map[string]bool
	// wrote means that an apply began.
	wrote bool
}

func (s *Stage) run(command ...string) outcome {
	output := s.Workspace.Run(slices.Insert(command, 1, "-json")...)
	if s.T.Context().Err() != nil {
		s.T.Fatal("interrupted")
	}
	o := outcome{warnings: map[string]string{}, deletes: map[string]bool{}}
	for _, d := range output.Diagnostics() {
		if d.Severity == "error" {
			o.failure += strings.TrimPrefix(fmt.Sprintf("%s: %s: %s\n", d.Address, d.Summary, d.Detail), ": ")
		} else {
			o.warnings[d.Address] += d.Summary + ": " + d.Detail + "\n"
		}
	}
	if output.Code != 0 && o.failure == "" {
		o.failure = output.Text
	}
	for line := range strings.Lines(output.Text) {
		var message struct {
			Type   string
			Change struct {
				Action   string
				Resource struct{ Addr string }
			}
		}
		_ = json.Unmarshal([]byte(line), &message) // other lines have no type
		switch action, address := message.Change.Action, message.Change.Resource.Addr; message.Type {
		case "planned_change":
			o.changes = append(o.changes, action+" "+address)
			o.deletes[address] = action == "delete" || action == "replace"
		case "apply_start":
			o.wrote = true
		}
	}
	return o
}

// warnsOf reports whether a warning names an object that the plan deletes.
func (s *Stage) warnsOf(plan outcome, o object) bool {
	return plan.deletes[o.address()] && strings.Contains(plan.warnings[""]+plan.warnings[o.address()], s.Locals["prefix"]+o.name)
}

func (mode Mode) flags() []string {
	if mode == Serial {
		return []string{"-parallelism=1"}
	}
	return nil
}

const planFile = "saved.plan"

func (s *Stage) plan(step Step, mode Mode) outcome {
	s.write(step.Manifest)
	return s.run(slices.Concat([]string{"plan", "-out=" + planFile}, mode.flags(), step.flags())...)
}

func (s *Stage) applySaved(mode Mode) outcome {
	return s.run(slices.Concat([]string{"apply"}, mode.flags(), []string{planFile})...)
}

// planAndApply returns what the plan said, with the failure of either.
func (s *Stage) planAndApply(step Step, mode Mode) outcome {
	if mode != Saved {
		s.write(step.Manifest)
		return s.run(slices.Concat([]string{"apply", "-auto-approve"}, mode.flags(), step.flags())...)
	}
	plan := s.plan(step, mode)
	if plan.failure == "" {
		plan.failure, plan.wrote = s.applySaved(mode).failure, true
	}
	return plan
}

func (step Step) flags() (flags []string) {
	for _, address := range step.replace {
		flags = append(flags, "-replace="+address)
	}
	return flags
}
