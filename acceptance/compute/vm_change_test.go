package compute

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

var simulatorOnly = []cases.Change{{
	// It needs a host with 40 cores.
	Attribute: "cpu_threads", Variant: "past-the-cores", After: "cpu_cores = 40\ncpu_threads = 2", Cost: cases.Restart,
	Shows: cases.Facts{"cpu/topology/cores": "40"},
}, {
	// A real engine may start the VM on another host than the one that it prefers.
	Attribute: "placement_policy_affinity", Variant: "where-it-runs", Before: `placement_policy_host_ids = [local.host1]`,
	After: "placement_policy_host_ids = [local.host1]\nplacement_policy_affinity = \"pinned\"",
	Shows: cases.Facts{"placement_policy/affinity": "pinned", "placement_policy/hosts/host/@id": "${local.host1}"},
}}

// unseen checks, by the name of a change, what only the simulator can show.
var unseen = map[string]func(engine.VM) bool{
	"cluster_id":             func(vm engine.VM) bool { return vm.HostID == ids.SecondaryHost },
	"clone":                  func(vm engine.VM) bool { return !vm.Attachments[0].Disk.Thin },
	"initialization":         hasNewPassword,
	"cpu_cores-and-password": hasNewPassword,
	"initialization-removed": func(vm engine.VM) bool { return vm.Initialization == nil },
}

// hasNewPassword looks behind the mask that the API puts on any password.
func hasNewPassword(vm engine.VM) bool {
	return vm.Initialization != nil && vm.Initialization.Password == "secret-new"
}

// changing is a simulator with a VM for each change.
type changing struct {
	*harness.Workspace
	t       *testing.T
	policy  string
	changes []cases.Change
	scope   cases.Scope
}

func newChanging(t *testing.T, policy string) *changing {
	w, locals := &changing{Workspace: harness.New(t), t: t, policy: policy}, cases.OfSimulator()
	for _, c := range append(cases.Changes(), simulatorOnly...) {
		c = c.For("", c.Name())
		w.changes = append(w.changes, c)
		locals.Provide(t, cases.Simulated(w.Sim), c.Text())
	}
	w.scope = locals.Scope()
	w.WriteFile("base.tf", harness.Requirements+locals.Block())
	return w
}

func (w *changing) manifest(edited func(cases.Change) bool) (text string) {
	for _, c := range w.changes {
		edit := map[bool]string{false: c.Before, true: c.After}[edited(c)]
		text += tf.Resource("zvirt_vm", c.Name(),
			cases.Overlay(edit, cases.UsualLines(c.Name()), fmt.Sprintf("restart_policy = %q", w.policy)))
	}
	return text
}

func TestEveryUnseenCheckHasAChange(t *testing.T) {
	for name := range maps.Keys(unseen) {
		if !slices.ContainsFunc(cases.Changes(), func(c cases.Change) bool { return c.Name() == name }) {
			t.Errorf("there is no change %s", name)
		}
	}
}

func TestRestartsAreExactlyThoseAnnounced(t *testing.T) {
	t.Parallel()
	refusals := map[string][]cases.Cost{"auto": nil, "defer": {cases.Downtime}, "never": {cases.Restart, cases.Downtime}}
	for policy, refused := range refusals {
		t.Run(policy, func(t *testing.T) {
			w := newChanging(t, policy)
			allowed := func(c cases.Change) bool { return !slices.Contains(refused, c.Cost) }
			w.Write(w.manifest(func(cases.Change) bool { return false }))
			w.Must("apply", "-auto-approve", "-parallelism=80")
			before := w.State()
			w.Forget()

			if refused != nil {
				errors := w.PlanFails(w.manifest(func(cases.Change) bool { return true }), "-json").Told("error")
				for _, c := range w.changes {
					if told := errors["zvirt_vm."+c.Name()]; strings.Contains(told, c.Attribute) == allowed(c) {
						t.Errorf("%s: allowed is %v, and the plan says %q", c.Name(), allowed(c), told)
					}
				}
				harness.Equal(t, "writes of a refused plan", w.Writes(), nil)
			}
			warnings := w.Apply(w.manifest(allowed), "-json", "-parallelism=80").Told("warning")
			for _, c := range w.changes {
				if allowed(c) {
					w.check(c, warnings["zvirt_vm."+c.Name()], before["zvirt_vm."+c.Name()])
				}
			}
		})
	}
}

func (w *changing) check(c cases.Change, warnings string, before harness.Instance) {
	t, address := w.t, "zvirt_vm."+c.Name()
	id := w.ID(address)
	if replaced := !strings.Contains(string(before.Attributes), id); replaced != (c.Cost == cases.Replacement) {
		t.Errorf("%s: replaced is %v", c.Name(), replaced)
	}
	announced := strings.Contains(warnings, "VM will be restarted")
	power := map[cases.Cost][]engine.PowerKind{
		cases.PowerOff: {engine.Shutdown}, cases.PowerOn: {engine.Start}, cases.Replacement: {engine.Start},
	}[c.Cost]
	if announced {
		power = harness.OneRestart
	}
	harness.Equal(t, c.Name()+": power", w.Power(id), power)
	cold := c.Cost.Restarts()
	if announced != (cold && w.policy == "auto") || cold && !strings.Contains(warnings, c.Attribute) {
		t.Errorf("%s: the plan says %q", c.Name(), warnings)
	}
	pending := strings.Contains(w.Attr(address, "restart_pending"), `"`+c.Attribute+`"`)
	harness.Equal(t, c.Name()+": pending", pending, c.Cost == cases.Restart && w.policy == "defer")
	if pending {
		if len(w.mismatches(id, c.Shows)) == 0 {
			t.Errorf("%s: the running VM has the deferred change", c.Name())
		}
		w.ByHand("POST", "/vms/"+id+"/reboot", "<action/>")
	}
	harness.Equal(t, c.Name(), w.mismatches(id, cases.Facts{"status": "up"}.And(c.Shows).And(c.Running)), nil)
	if holds := unseen[c.Name()]; holds != nil && !holds(w.VM(id)) {
		t.Errorf("%s: the engine holds %+v", c.Name(), w.VM(id))
	}
}

func (w *changing) mismatches(vmID string, facts cases.Facts) []string {
	view, err := cases.Simulated(w.Sim).VM(vmID, true)
	if err != nil {
		w.t.Fatal(err)
	}
	return view.Mismatches(facts, w.scope)
}
