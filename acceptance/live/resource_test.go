package live

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
)

// ofVMsAndDisks are the resources that the limited account repeats.
var ofVMsAndDisks = []string{"zvirt_vm", "zvirt_disk", "zvirt_disk_attachment", "zvirt_snapshot"}

// standIns let a life run without a second cluster or domain: it stays where it is, and only its move is skipped.
var standIns = map[variable]struct{ local, by string }{
	secondCluster: {"secondary", "cluster"}, secondDomain: {"data2", "data"},
}

func TestResources(t *testing.T) {
	target.forAccounts(t, func(t *testing.T, as *account) {
		t.Parallel()
		for _, life := range cases.Lives() {
			if as == target.account || slices.Contains(ofVMsAndDisks, life.Type) {
				t.Run(life.Type+" "+life.Name, func(t *testing.T) { lead(t, as, life) })
			}
		}
	})
}

func lead(t *testing.T, as *account, life cases.Life) {
	what, all := life.Type+": "+life.Name, needsOf(life.Text(), life.Administrator)
	essential := all
	essential.variables = slices.DeleteFunc(slices.Clone(all.variables),
		func(v variable) bool { return standIns[v].by != "" })
	target.require(t, as, what, essential)
	target.allows(as, what+", the move", all)

	s := target.begin(t, as, life.Type, strings.Count(life.Text(), cases.Impatient))
	if life.Type == "zvirt_lun" {
		s.takeLUN()
	}
	for _, standIn := range standIns {
		s.locals[standIn.local] = cmp.Or(s.locals[standIn.local], s.locals[standIn.by])
	}
	s.check(life.Name, func() { s.live(life) })
}

// live takes a resource through its steps, imports it, and destroys it before what it was given.
func (s *scenario) live(life cases.Life) {
	address := life.Type + ".this"
	given := strings.ReplaceAll(life.Given, cases.Impatient, target.usualLines())
	var self cty.Value
	for i, step := range life.Steps {
		if step.Body == cases.Removed {
			s.apply(given)
		} else {
			common := strings.ReplaceAll(life.Common, cases.Impatient, target.usualLines())
			s.apply(given + "\n" + resource(life.Type, cases.Overlay(step.Body, common)))
			if i > 0 && life.Steps[i-1].Body == cases.Removed {
				harness.Equal(s.witness, "the restored id", s.ID(address), self.GetAttr("id").AsString())
			}
			self = s.seen[address].value
		}
		scope := s.scope().With(self)
		view, err := life.Look(target.api, scope, target.administrator)
		s.must(err)
		for _, mismatch := range view.Mismatches(step.Shows, scope) {
			s.Errorf("step %d: %s", i+1, mismatch)
		}
	}
	scope := s.scope().With(self)
	id, err := scope.Expand(cmp.Or(life.ImportID, "${self.id}"))
	s.must(err)
	s.elsewhere().generates(importBlock(address, id))

	s.apply(given)
	if _, err := life.Look(target.api, scope, target.administrator); !errors.Is(err, cases.ErrAbsent) {
		s.Errorf("it was destroyed, but reading it gave the error %v", err)
	}
	if given != "" {
		s.destroy()
	}
}
