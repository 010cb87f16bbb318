package protocol

import (
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/simulator"
)

// A read of a VM with its parts costs the engine as much as ten of the other reads.
func TestCreateAndDestroyReadTheWholeVMThreeTimes(t *testing.T) {
	t.Parallel()
	step := cases.Lines(cases.UsualLines("vm"), "disk_attachment { disk_id = local.spare_a }")
	w := newWorld(t, inProcess, "zvirt_vm", Case{Steps: []string{step}})
	for _, body := range []string{step, removed} {
		config := w.config(body)
		plan := w.plan(config)
		w.inLockstep(func() { w.Must(w.apply(plan, config)) })
		whole := w.Sim.Matching(simulator.Match{Func: func(r simulator.Request) bool { return r.Query.Has("follow") }})
		if len(whole) != 3 {
			t.Errorf("%s read the whole VM %d times", plan.Action, len(whole))
		}
	}
	w.isAsItBegan()
}
