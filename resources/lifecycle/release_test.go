package lifecycle

import (
	"os"
	"testing"
)

func TestApplyTrustsOnlyTheRecordOfItsOwnPlan(t *testing.T) {
	t.Setenv("TF_DATA_DIR", t.TempDir())
	planned := func(given ...release) *Run {
		run := Begin(nil)
		run.KeepRecords("engine.test", "admin")
		run.record.add(given...)
		return run
	}
	takes, gives := release{"b", aChange}, release{"a", "disk"}
	move := planned(takes, release{"a", aChange}, gives, release{"zvirt_vm ", aChange})
	planned(release{"c", aChange}, release{"c", "disk"}) // of another workspace

	if apply := planned(takes, release{"zvirt_vm web", aChange}); !apply.GivesUp("a", "disk") || apply.GivesUp("c", "disk") {
		t.Error("the apply of the move does not follow the record of the move")
	}
	if planned(release{"d", aChange}).GivesUp("a", "disk") {
		t.Error("an apply without a record follows another plan's")
	}

	counted := []release{{"outsider", "disk"}}
	apply := planned(takes)
	for plan, want := range map[string]bool{move.record.id: false, "elsewhere": true, apply.record.id: false} {
		if got := apply.record.approvalOf(private{Plan: plan, CountsOn: counted})[counted[0]]; got != want {
			t.Errorf("a delete of plan %s takes the disk from an outsider: %t, want %t", plan, got, want)
		}
	}

	for range 2 * keptRecords {
		planned(takes)
	}
	if files, err := os.ReadDir(move.record.dir); len(files) != keptRecords+1 {
		t.Errorf("%d records are kept (%v), want %d", len(files), err, keptRecords+1)
	}
}
