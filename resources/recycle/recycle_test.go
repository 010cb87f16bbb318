package recycle

import (
	"slices"
	"strings"
	"testing"
	"time"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
)

func runOn(day int) *lifecycle.Run {
	run := lifecycle.Begin(nil)
	run.Began = time.Date(2026, 1, day, 3, 4, 5, 0, time.UTC)
	return run
}

func TestTheReleasedFormOfAName(t *testing.T) {
	if got := Admit(runOn(2), "1", "abc"); got != "abc.recycled.ba7816bf.20260102T030405.000" || !Holds(got) || Holds("abc.recycled.1") {
		t.Errorf("got %q", got)
	}
	if got := Admit(runOn(2), "1", strings.Repeat("я", 64)); len([]rune(got)) != 64 {
		t.Errorf("a long name becomes %q", got)
	}
}

func TestMatchingIsTheNewestFirstAndNotThisRunsOwn(t *testing.T) {
	run, long := runOn(9), strings.Repeat("a", keptLength)
	var bin []lookup.Candidate
	add := func(run *lifecycle.Run, id, name string) {
		bin = append(bin, lookup.Candidate{ID: id, Name: Admit(run, id, name)})
	}
	add(runOn(1), "old", long+"1")
	add(runOn(2), "new", long+"1")
	add(runOn(3), "cut to the same", long+"2")
	add(run, "own", long+"1")
	got := Matching(run, bin, long+"1", func(c lookup.Candidate) lookup.Candidate { return c })
	if !slices.Equal(got, []lookup.Candidate{bin[1], bin[0]}) {
		t.Errorf("got %v", got)
	}
	if !Claim(run, "new") || Claim(run, "new") {
		t.Error("an object must go to exactly one create")
	}
}
