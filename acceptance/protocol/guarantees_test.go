package protocol

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"terraform-provider-zvirt/acceptance/core"
	"terraform-provider-zvirt/acceptance/truth"
	"terraform-provider-zvirt/resources/recycle"
	"terraform-provider-zvirt/simulator/engine"
)

var uuidPattern = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

// suffer applies a plan with a fault, and checks what must hold straight after any apply.
func (w *world) suffer(plan core.Plan, config cty.Value, b blow) (refreshed core.Resource, struck bool) {
	w.Helper()
	var d core.Diagnostics
	running := w.running()
	requests, hits := w.inLockstep(func() { d = w.apply(plan, config) }, b)
	w.t.Logf("%v in %v\n%s", b, requests, d)
	w.endsFairly(d, hits)
	w.noDiskIsDoubled()
	if vmPath := w.leftOutOfPool(requests, d); vmPath != "" {
		tried.add(atLimit)
		w.Sim.Do(http.MethodDelete, vmPath, "")
	}
	isCreateKilled := w.IsDead() && !w.resource.Exists() // the CLI has saved nothing, and reclaim must find it
	now, refreshed := w.settled(), w.refresh()
	if !isCreateKilled {
		w.nothingIsOrphaned(now, d)
	}
	w.nothingForeignChanged(now)
	w.stateIsTrue(refreshed, plan, d)
	w.noneIsLeftOff(running, plan)
	if !plan.Prior.Tainted { // the guest of a half-made VM holds nothing
		w.noPowerIsCut(running)
	}
	return refreshed, len(hits) > 0 && b.suits(requests[b.request])
}

// noDiskIsDoubled ends the trial, since such a disk stays locked and the next apply would wait for it.
func (r *rig) noDiskIsDoubled() {
	r.Helper()
	for _, disk := range r.Sim.Disks() {
		if disk.Doubled {
			r.Fatalf("disk %s was requested twice, and is corrupt", disk.Alias)
		}
	}
}

// nothingIsOrphaned wants each new object to be in state, in the recycle bin, or linked to one that is.
func (w *world) nothingIsOrphaned(now engine.State, d core.Diagnostics) {
	w.Helper()
	fresh := maps.Clone(now)
	maps.DeleteFunc(fresh, func(at, _ string) bool { return w.baseline[at] != "" })
	isHeld := func(at string) bool {
		return w.resource.Exists() && strings.Contains(at+fresh[at], w.resource.ID()) ||
			strings.Contains(fresh[at], recycle.Mark) || strings.Contains(d.Warnings().String(), path.Base(at))
	}
	var held []string
	for at := range fresh {
		if isHeld(at) {
			held = append(held, at)
		}
	}
	for i := 0; i < len(held); i++ {
		for at := range fresh {
			linked := strings.Contains(at+fresh[at], path.Base(held[i])) || strings.Contains(held[i]+fresh[held[i]], path.Base(at))
			if linked && !slices.Contains(held, at) {
				held = append(held, at)
			}
		}
	}
	for at := range fresh {
		if !slices.Contains(held, at) {
			w.Errorf("%s was made, and is not in state", at)
		}
	}
}

func (w *world) nothingForeignChanged(now engine.State) {
	w.Helper()
	for at, before := range w.baseline {
		isTouched := slices.ContainsFunc(w.touched, func(id string) bool { return strings.Contains(at, id) })
		if now[at] != before && !isTouched {
			diff := difference(engine.State{at: before}, engine.State{at: now[at]})
			w.Errorf("the foreign object %s has changed (-before +after):\n%s", at, diff)
		}
	}
}

// stateIsTrue compares the state with the engine, and with a refresh. After an error it may lag behind the
// engine, whose work goes on, but it may not record a planned change that was not made.
func (w *world) stateIsTrue(refreshed core.Resource, plan core.Plan, d core.Diagnostics) {
	w.Helper()
	w.engineBearsOut(plan, d)
	w.refreshBearsOut(refreshed, plan, d)
}

// engineBearsOut does not ask the provider, which could be wrong in the same way twice.
func (w *world) engineBearsOut(plan core.Plan, d core.Diagnostics) {
	w.Helper()
	if !w.resource.Exists() {
		return
	}
	claims := truth.Claims(w.resource.State)
	held, exists := truth.Held(w.t, w.Sim, w.resource.Type, claims)
	if !exists {
		if !w.mayBeDeleted(plan, d) {
			w.Errorf("the state holds %s, which the engine lacks", w.resource.ID())
		}
		return
	}
	planned, prior := truth.Claims(plan.Planned), truth.Claims(plan.Prior.State)
	for path, claim := range claims {
		attribute, _, _ := strings.Cut(path, ".")
		lags := d.Failed() && (!planned.Has(path, claim) || prior.Has(path, claim))
		if held[path] != claim && !lags && !isWarnedOf(attribute, d) {
			w.Errorf("the state claims %s = %q, and the engine holds %q", path, claim, held[path])
		}
	}
}

func (w *world) refreshBearsOut(refreshed core.Resource, plan core.Plan, d core.Diagnostics) {
	w.Helper()
	if !w.resource.Exists() || !refreshed.Exists() && w.mayBeDeleted(plan, d) {
		return
	}
	if !refreshed.Exists() {
		w.Errorf("the state holds %s, which a refresh does not find", w.resource.ID())
		return
	}
	found, planned, prior := w.claims(refreshed.State), w.claims(plan.Planned), w.claims(plan.Prior.State)
	for claim, attribute := range w.claims(w.resource.State) {
		lags := d.Failed() && (planned[claim] == "" || prior[claim] != "")
		if found[claim] == "" && !lags && !isWarnedOf(attribute, d) {
			w.Errorf("the state claims %s, which a refresh does not find", claim)
		}
	}
}

// mayBeDeleted allows for a delete that lands after its failure.
func (w *world) mayBeDeleted(plan core.Plan, d core.Diagnostics) bool {
	return d.Failed() && w.resource.ID() == plan.Prior.ID() && plan.Action != core.Update
}

func isWarnedOf(attribute string, d core.Diagnostics) bool {
	for _, warning := range d.Warnings() {
		if warning.Attribute != nil && fmt.Sprint(warning.Attribute.NextStep()) == attribute {
			return true
		}
	}
	return false
}

// claims maps each setting in a state, written as "path = value", to its attribute.
func (w *world) claims(state cty.Value) map[string]string {
	claims := map[string]string{}
	for at, value := range cty.DeepValues(w.block().Configurable(state)) {
		if value.IsKnown() && !value.IsNull() && value.Type().IsPrimitiveType() {
			claims[pathName(at)+" = "+text(value)] = at[0].(cty.GetAttrStep).Name
		}
	}
	return claims
}

// noneIsLeftOff is for the VMs that were running before the apply.
func (w *world) noneIsLeftOff(running []engine.VM, plan core.Plan) {
	w.Helper()
	var private struct {
		Memo struct {
			WasRunning bool `json:"was_running"`
		}
	}
	_ = json.Unmarshal(w.resource.Private, &private) // it may be empty
	for _, before := range running {
		vm, exists := w.Sim.VM(before.ID)
		if !exists || vm.Status == "up" || recycle.Holds(vm.Name) {
			continue
		}
		asked := plan.Action == core.Update && w.claims(plan.Planned)[".power_state = down"] != "" || plan.Prior.Tainted
		if vm.ID != w.resource.ID() || vm.StopReason == "" && !private.Memo.WasRunning && !asked {
			w.Errorf("VM %s was running and is %s, and neither its stop reason nor private state says so: %s",
				vm.Name, vm.Status, w.resource.Private)
		}
	}
}
