package live

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
)

// scenario is a test's view of the site.
type scenario struct {
	*witness
	*harness.Workspace
	site *site
	// as is who the provider signs in as.
	as                 *account
	title              string
	prefix             string
	locals             cases.Locals
	usesSDN, hasSpares bool
	// seen holds the resources as the last apply left them.
	seen map[string]sighting
}

// begin starts a scenario that runs up to so many VMs. Whatever it names with local.prefix is deleted when it
// ends, however it ends.
func (at *site) begin(t *testing.T, as *account, title string, vms int) *scenario {
	harness.Long(t)
	t.Parallel()
	if at.room.Acquire(at.interrupted, int64(vms)) != nil {
		t.Skip("interrupted")
	}
	t.Cleanup(func() { at.room.Release(int64(vms)) })
	if as != at.account {
		title += ", limited"
	}
	s := &scenario{
		witness: &witness{TB: t, interrupted: at.interrupted}, site: at, as: as, title: title,
		prefix: fmt.Sprintf("%s%d-", at.prefix, at.scenarios.Add(1)), locals: maps.Clone(at.locals),
	}
	s.locals["prefix"] = s.prefix
	s.open()
	at.described.Do(func() {
		release, _, _ := strings.Cut(s.Must("version").Text, "\n")
		at.report.add("versions:", release+", provider "+harness.ProviderVersion(t))
	})
	t.Cleanup(func() {
		if err := at.sweep(s.prefix, s.usesSDN); err != nil {
			t.Error(redact(err.Error()))
			at.report.add(left, "delete by hand what starts with "+s.prefix, err.Error())
		}
	})
	return s
}

func (s *scenario) open() {
	s.Workspace = harness.Attach(s.witness, s.site.cli, slices.Concat(s.as.env, s.site.cliEnv))
	s.seen = nil
}

// elsewhere returns the scenario in an empty directory, as someone who imports its objects has it.
func (s *scenario) elsewhere() *scenario {
	other := *s
	other.open()
	return &other
}

// forAccounts runs a part as the run's own account, and again as the limited one.
func (at *site) forAccounts(t *testing.T, part func(t *testing.T, as *account)) {
	t.Parallel()
	t.Run("own", func(t *testing.T) { part(t, at.account) })
	if at.limited != nil {
		t.Run("limited", func(t *testing.T) { part(t, at.limited) })
		return
	}
	at.unlimited.Do(func() {
		at.allows(at.account, "VMs and disks again, as a limited user", needs{[]variable{limitedUsername}, true, false})
	})
}

// require skips a test that the account cannot run.
func (at *site) require(t *testing.T, as *account, what string, n needs) {
	if !at.allows(as, what, n) {
		t.SkipNow()
	}
}

// check runs one line of the report. A fatal failure ends the scenario.
func (s *scenario) check(what string, run func()) {
	started, finished := time.Now(), false
	s.failures = nil
	defer func() {
		s.conclude(fmt.Sprintf("%s (%s)", what, time.Since(started).Round(time.Second)), finished, s.failures)
	}()
	run()
	finished = true
}

func (s *scenario) conclude(what string, finished bool, failures []string) {
	what = s.title + ": " + what
	switch {
	case !finished && s.site.interrupted.Err() != nil:
		s.site.report.add(stopped, what)
	case !finished:
		s.site.report.add(failed, what+"; its later checks did not run", failures...)
	case len(failures) > 0:
		s.site.report.add(failed, what, failures...)
	default:
		s.site.report.add(passed, what)
	}
}

func (s *scenario) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// write replaces the manifest, and first makes by hand the objects that it refers to.
func (s *scenario) write(manifest string) {
	if optIns[spareHosts].MatchString(manifest) {
		s.takeSpares()
	}
	s.locals.Provide(s.witness, s.as.api, manifest)
	s.WriteFile("locals.tf", s.locals.Block())
	s.Write(manifest)
}

var sparesTurn sync.Mutex

// takeSpares waits until no other scenario has the spare hosts and storage.
func (s *scenario) takeSpares() {
	if s.hasSpares {
		return
	}
	sparesTurn.Lock()
	s.hasSpares = true
	s.Cleanup(func() {
		defer sparesTurn.Unlock()
		_ = s.site.sweep(s.prefix, false) // the scenario's own sweep comes next, and reports what is left
	})
}

// look reads an object through the API. The path can refer to the locals and the state.
func (s *scenario) look(template string) cases.View {
	s.Helper()
	path, err := s.scope().Expand(template)
	s.must(err)
	view, err := s.site.api.View(path)
	s.must(err)
	return view
}

// holds checks facts, which can refer to the locals and the state.
func (s *scenario) holds(view cases.View, facts cases.Facts) {
	s.Helper()
	for _, mismatch := range view.Mismatches(facts, s.scope()) {
		s.Errorf("%s", mismatch)
	}
}
