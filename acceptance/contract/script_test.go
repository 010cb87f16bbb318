package contract

import (
	"context"
	"strings"
	"testing"
)

func connected(t *testing.T) *engine {
	sim, site := simulatedSite(t)
	sim.SetOpTime(0)
	before := sim.State()
	e, err := connect(t.Context(), site)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		e.close(t.Context())
		wantUntouched(t, sim, before)
	})
	return e
}

func TestADifferenceFailsTheCase(t *testing.T) {
	e := connected(t)
	for name, steps := range map[string]func(*script){
		"status":     func(s *script) { s.get("/tags").gives(201) },
		"field":      func(s *script) { s.get("/clusters/{cluster}").gives(200, "name=other") },
		"part":       func(s *script) { s.act("/vms/{missing}/stop").refused(400, "VM is not found.") },
		"text":       func(s *script) { s.get("/tags").givesText(200, "text/html", "") },
		"404 body":   func(s *script) { s.get("/nosuchcollection").findsNothing() },
		"no refusal": func(s *script) { s.post("/tags", `<tag><name>{name}</name></tag>`).refused(409, "…") },
	} {
		if result := e.check(t.Context(), t, about(name, steps), "own"); result.Outcome != Failed {
			t.Errorf("%s: %s", name, result.Outcome)
		}
	}
}

func TestAnInterruptedCaseCleansUp(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	result := connected(t).check(ctx, t, about("interrupted", func(s *script) {
		s.vmWithDisk(`<delete_protected>true</delete_protected>`)
		s.template("own", "")
		s.network()
		s.start("vm")
		interrupt()
		s.get("").gives(200)
	}), "own")
	if len(result.Reasons) != 1 || !strings.HasSuffix(result.Reasons[0], "interrupted") {
		t.Errorf("got %q", result.Reasons)
	}
}

func TestOnlyAMissedMomentIsTriedAgain(t *testing.T) {
	e := connected(t)
	tries := 0
	differs := func(s *script) {
		tries++
		s.get("/tags").gives(201)
	}
	if e.check(t.Context(), t, about("plain", differs), "own"); tries != 1 {
		t.Errorf("a plain difference was tried %d times", tries)
	}
	tries = 0
	result := e.check(t.Context(), t, about("hurried", func(s *script) { s.meanwhile(func() { differs(s) }) }), "own")
	if tries != attempts || result.Outcome != Failed {
		t.Errorf("%s after %d tries", result.Outcome, tries)
	}
}

func TestASkipNamesItsVariable(t *testing.T) {
	e := connected(t)
	e.site.Setting = func(string) string { return "false" }
	result := e.check(t.Context(), t, about("upload", uploadLife, upload), "own")
	if result.Outcome != Skipped || result.Reasons[0] != "set ZVIRT_LIVE_UPLOAD" {
		t.Errorf("got %+v", result)
	}
}
