package live

import (
	"fmt"
	"slices"

	"terraform-provider-zvirt/acceptance/cases"
)

// row is one change, and one line of the report.
type row struct {
	cases.Change
	// ways lists those in which it has been tried.
	ways     []string
	failures []string
	// cut means that one of its VMs was given up.
	cut bool
}

// machine is a VM of a batch.
type machine struct {
	name, usual string
	trials      []*trial
	// way is what is being tried on it.
	way string
	// lines overrule the usual ones, and then the attributes in removed are taken out.
	lines   string
	removed []string
}

// trial is a row on a machine.
type trial struct {
	// Change is the row's, filled in for the machine.
	cases.Change
	row *row
	on  *machine
}

func (m *machine) address() string { return "zvirt_vm." + m.name }

func (m *machine) block() string {
	body := cases.Without(cases.Overlay(m.lines, m.usual), m.removed...)
	return cases.Block(fmt.Sprintf("resource %q %q", "zvirt_vm", m.name), body) + "\n"
}

// edit gives the machine one side of each of its changes, to be applied.
func (m *machine) edit(way string, side func(cases.Change) string) {
	m.way, m.lines = way, ""
	for _, t := range m.trials {
		m.lines += side(t.Change) + "\n"
	}
}

func (m *machine) fits(c cases.Change) bool {
	return !slices.ContainsFunc(m.trials, func(t *trial) bool { return !t.GoesWith(c) })
}

// done notes for the report that the trial has been through its machine's way.
func (t *trial) done() {
	if !slices.Contains(t.row.ways, t.on.way) {
		t.row.ways = append(t.row.ways, t.on.way)
	}
}
