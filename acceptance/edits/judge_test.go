package edits

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
)

func expect(t *testing.T, err error, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(fmt.Sprint(err), phrase) {
			t.Errorf("the verdict lacks %q:\n%v", phrase, err)
		}
	}
}

// Each breach of the rule is made by hand here, since a sound provider makes none.
func TestTheJudgeSeesEachBreach(t *testing.T) {
	w := harness.New(t)
	w.WriteFile("base.tf", harness.Requirements) // the stage brings the locals
	locals := cases.OfSimulator()
	locals["prefix"] = "own-"
	s := Open(Stage{T: t, Workspace: w, API: cases.Simulated(w.Sim), Locals: locals})
	m := Pairs()[0].Start()
	if err := s.reach(m); err != nil {
		t.Fatal(err)
	}
	theVM, theDisk := m.in(holder).address(), m.in(held).address()
	state, before, vmPath := s.state, s.census, "/vms/"+w.ID(theVM)

	w.ByHand("POST", vmPath+"/shutdown", "<action/>")
	w.ByHand("DELETE", vmPath+"/diskattachments/"+w.ID(theDisk), "")
	w.ByHand("POST", "/disks", byhand.DiskXML("own-held"))
	expect(t, s.mismatches(m.objects), "shows that "+theVM+" has power_state = down",
		"does not show that "+theVM+" holds "+theDisk, "an object that is in no state")

	w.ByHand("POST", vmPath+"/start", "<action/>")
	s.census, s.state = s.takeCensus(), map[string]identity{theVM: state[theVM]}
	expect(t, s.surprises(Step{}, outcome{}, state, before), theVM+" was restarted: true", theDisk+" is gone, and the plan did not delete")

	s.state = map[string]identity{theDisk: {ID: "another"}}
	deleting := outcome{deletes: map[string]bool{theVM: true, theDisk: true}}
	expect(t, s.surprises(Step{}, deleting, state, before), "its disk boot is not", theDisk+" was replaced, and nothing asked")
}
