package live

import (
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/resources/compute/vm"
	"terraform-provider-zvirt/schema"
)

func before(c cases.Change) string { return c.Before }
func after(c cases.Change) string  { return c.After }

// TestVMAttributes tries each attribute in five ways.
func TestVMAttributes(t *testing.T) {
	inBatches(t, "Attribute", cases.Settings, func(b *batch) {
		made, running, stopped := b.addStopped("-new"), b.addRunning(), b.addStopped("-off")
		edit(made, "at creation", after)
		edit(slices.Concat(running, stopped), "preparing", before)
		b.carryOut("apply")
		for _, t := range b.trials(made) {
			b.hasChanged(t)
		}
		b.change(running, stopped)
		b.importBack(b.trials(running))
		b.remove()
		b.destroyAll()
	})
}

func TestChangesOfARunningVM(t *testing.T) {
	inBatches(t, "Change", cases.Variants, func(b *batch) {
		running := b.addRunning()
		edit(running, "preparing", before)
		b.carryOut("apply")
		b.change(running, nil)
		b.destroyAll()
	})
}

var picked = flag.String("changes", "", "try only these changes of a VM, such as memory,nic-mac")

func inBatches(t *testing.T, title string, changes []cases.Change, run func(*batch)) {
	target.forAccounts(t, func(t *testing.T, as *account) {
		t.Parallel()
		allowed := slices.DeleteFunc(slices.Clone(changes), func(c cases.Change) bool {
			return *picked != "" && !slices.Contains(strings.Split(*picked, ","), c.Name()) ||
				!target.allows(as, title+": "+c.Name(), needsOf(c.Text(), c.Administrator))
		})
		for some := range slices.Chunk(allowed, target.batch) {
			t.Run("from "+some[0].Name(), func(t *testing.T) { target.begin(t, as, title, len(some)).over(some, run) })
		}
	})
}

func edit(machines []*machine, way string, side func(cases.Change) string) {
	for _, m := range machines {
		m.edit(way, side)
	}
}

func (b *batch) hasChanged(t *trial) {
	facts := t.Shows
	if b.seen[t.on.address()].vm["status"] == "up" {
		facts = facts.And(t.Running)
	}
	b.shows(t, facts)
}

func (b *batch) change(running, stopped []*machine) {
	edit(running, "running", after)
	edit(stopped, "off", after)
	earlier := b.seen
	warnings := b.carryOut("apply")
	for _, t := range b.trials(running) {
		if announced := warnings.has(t.on.address(), restartWarning); announced != t.Cost.Restarts() {
			b.fail(t, "the plan announced a restart: %t", announced)
		}
		was, now := earlier[t.on.address()].state["planned_restart"], b.seen[t.on.address()].state["planned_restart"]
		if (was != now) != t.Cost.Restarts() {
			b.fail(t, "planned_restart went from %q to %q", was, now)
		}
		b.shows(t, cases.Facts{"status": "up"}.And(t.Shows).And(t.Running))
	}
	for _, t := range b.trials(stopped) {
		b.shows(t, cases.Facts{"status": "down"}.And(t.Shows))
	}
	for _, t := range b.trials(running, stopped) {
		replaced := earlier[t.on.address()].state["id"] != b.seen[t.on.address()].state["id"]
		if replaced != (t.Cost == cases.Replacement) {
			b.fail(t, "the VM was replaced: %t", replaced)
		}
	}
}

// importBack imports the VMs in another directory. The state must get the attribute, and neither a generated
// manifest nor the one that made a VM may change it.
func (b *batch) importBack(trials []*trial) {
	if len(trials) == 0 {
		return
	}
	other := &batch{scenario: b.elsewhere()}
	var imports []string
	for _, t := range trials {
		t.on.way, other.machines = "import", append(other.machines, t.on)
		imports = append(imports, importBlock(t.on.address(), b.seen[t.on.address()].state["id"]))
	}
	other.generates(imports...)
	other.Must("apply", "-auto-approve")
	imported := other.states()
	for _, t := range trials {
		want, got := importable(b.seen[t.on.address()].state, t.Attribute), imported[t.on.address()].state
		for _, path := range slices.Sorted(maps.Keys(want)) {
			// An import also writes blocks for the disks that the manifest does not name.
			among := t.Attribute == "disk_attachment" && slices.Contains(strings.Split(got[path], ","), want[path])
			if got[path] != want[path] && !among {
				b.fail(t, "%s is imported as %q, want %q", path, got[path], want[path])
			}
		}
	}
	b.must(os.Remove(other.Path("generated.tf")))
	other.carryOut("apply")
	for _, t := range other.trials(other.machines) {
		// With the same state on both sides, nothing counts as planned.
		was, now := b.seen[t.on.address()], other.seen[t.on.address()]
		for _, problem := range unannounced(was, sighting{state: was.state, vm: now.vm}, false, false) {
			b.fail(t, "%s", problem)
		}
		t.done()
	}
}

func declaration(attribute string) *schema.Attribute {
	all := vm.Resource.Object().Attributes()
	return all[slices.IndexFunc(all, func(a *schema.Attribute) bool { return a.Name == attribute })]
}

// importable returns the parts of an attribute that the engine can give back.
func importable(state cases.View, attribute string) cases.View {
	parts := maps.Clone(state)
	maps.DeleteFunc(parts, func(path, _ string) bool {
		return !strings.HasPrefix(path+".", attribute+".") || declaration(attribute).Change == schema.StateOnly ||
			strings.HasPrefix(path, "initialization.password") || strings.HasSuffix(path, ".ip_addresses") ||
			strings.HasSuffix(path, ".on_removal")
	})
	return parts
}

// remove takes the attributes out of every VM, running or off.
func (b *batch) remove() {
	isRequired := func(t *trial) bool { return declaration(t.Attribute).Unset == schema.Required }
	for _, t := range slices.DeleteFunc(b.trials(b.machines), isRequired) {
		t.on.way, t.on.removed = "removed", append(t.on.removed, t.Attribute)
	}
	b.carryOut("apply")
	for _, t := range slices.DeleteFunc(b.trials(b.machines), isRequired) {
		if t.Removed == nil {
			b.hasChanged(t)
		} else {
			b.shows(t, t.Removed)
		}
	}
}

func (b *batch) destroyAll() {
	for _, m := range b.machines {
		m.way = "destroy"
	}
	b.carryOut("destroy")
}
