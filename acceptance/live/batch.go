package live

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"terraform-provider-zvirt/acceptance/cases"
)

// batch takes the VMs of several rows through the same applies, since a run of the CLI costs more than a change.
// A VM whose apply fails is left to the clean-up, and the others go on.
type batch struct {
	*scenario
	rows     []*row
	machines []*machine
}

// over runs the rows, and reports each.
func (s *scenario) over(changes []cases.Change, run func(*batch)) {
	b, finished := &batch{scenario: s}, false
	for _, change := range changes {
		b.rows = append(b.rows, &row{Change: change})
	}
	defer func() {
		for _, r := range b.rows {
			what := strings.TrimSuffix(r.Name()+": "+strings.Join(r.ways, ", "), ": ")
			s.conclude(what, finished && !r.cut, append(r.failures, s.failures...))
		}
	}()
	run(b)
	finished = true
}

// addRunning gives each row a running VM of its own, so that a restart has one cause.
func (b *batch) addRunning() []*machine {
	return b.add("", "", func(*machine, cases.Change) bool { return false })
}

// addStopped gives the rows as few stopped VMs as they can share.
func (b *batch) addStopped(suffix string) []*machine {
	return b.add(suffix, `power_state = "down"`, (*machine).fits)
}

func (b *batch) add(suffix, lines string, fits func(*machine, cases.Change) bool) []*machine {
	var added []*machine
	for _, r := range b.rows {
		i := slices.IndexFunc(added, func(m *machine) bool { return fits(m, r.Change) })
		if i < 0 {
			name := r.Name() + suffix
			usual := cases.Lines(cases.UsualLines(name), b.site.usualLines(), fragileGuest, lines)
			i, added = len(added), append(added, &machine{name: name, usual: usual})
		}
		m := added[i]
		m.trials = append(m.trials, &trial{r.For(b.prefix, m.name), r, m})
		if r.Attribute == "initialization" {
			m.usual = cases.Without(m.usual, r.Attribute)
		}
	}
	b.machines = append(b.machines, added...)
	return added
}

// trials returns those of the machines that have not been given up.
func (b *batch) trials(machines ...[]*machine) []*trial {
	var trials []*trial
	for _, m := range slices.Concat(machines...) {
		if slices.Contains(b.machines, m) {
			trials = append(trials, m.trials...)
		}
	}
	return trials
}

func (b *batch) fail(t *trial, format string, args ...any) {
	b.Helper()
	failure := t.on.way + ": " + fmt.Sprintf(format, args...)
	t.row.failures = append(t.row.failures, failure)
	b.Error(redact(t.Name() + ": " + failure))
}

func (b *batch) at(address string) int {
	return slices.IndexFunc(b.machines, func(m *machine) bool { return m.address() == address })
}

// blame hands each problem to the rows of its VM.
func (b *batch) blame(problems findings) {
	b.Helper()
	for _, address := range slices.Sorted(maps.Keys(problems)) {
		if b.at(address) < 0 {
			b.Fatalf("%s", findings{address: problems[address]})
		}
		for _, t := range b.machines[b.at(address)].trials {
			b.fail(t, "%s", strings.Join(problems[address], "\n"))
		}
	}
}

// carryOut runs apply or destroy on the machines as they are edited, and returns the warnings.
func (b *batch) carryOut(command string) findings {
	b.Helper()
	warnings := findings{}
	for {
		var manifest string
		for _, m := range b.machines {
			manifest += m.block()
		}
		b.write(manifest)
		refusals := b.run(warnings, command)
		if len(refusals) == 0 {
			b.blame(b.review(warnings))
			return warnings
		}
		b.blame(refusals)
		for address := range refusals {
			b.giveUp(address)
		}
	}
}

func (b *batch) giveUp(address string) {
	i := b.at(address)
	for _, t := range b.machines[i].trials {
		t.row.cut = true
	}
	b.machines = slices.Delete(b.machines, i, i+1)
	delete(b.seen, address)
	if _, inState := b.State()[address]; inState {
		b.Must("state", "rm", address)
	}
}

// shows checks facts about a trial's VM as the last apply left it.
func (b *batch) shows(t *trial, facts cases.Facts) {
	b.Helper()
	for _, mismatch := range b.seen[t.on.address()].vm.Mismatches(facts, b.locals.Scope()) {
		b.fail(t, "%s", mismatch)
	}
	t.done()
}
