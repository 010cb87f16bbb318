package harness

import (
	"net/http"

	"terraform-provider-zvirt/simulator/engine"
)

// OneRestart is what [Workspace.Power] gives for a VM that was restarted once.
var OneRestart = []engine.PowerKind{engine.Shutdown, engine.Start}

// Shown returns fields of an object as the engine's API shows them.
func (w *Workspace) Shown(path string, fields ...string) []string {
	reply := w.Sim.Do("GET", path, "")
	if reply.Status != http.StatusOK {
		return []string{http.StatusText(reply.Status)}
	}
	var values []string
	for _, field := range fields {
		values = append(values, reply.Get(field))
	}
	return values
}

// Watch starts to watch the engine. What it returns fails the test if anything has been written or powered since.
func (w *Workspace) Watch() (untouched func()) {
	w.Forget()
	before := w.Sim.State()
	return func() {
		w.t.Helper()
		w.Sim.WaitIdle()
		Equal(w.t, "writes", w.Writes(), nil)
		Equal(w.t, "power events", w.Sim.PowerHistory(), nil)
		Equal(w.t, "the engine", w.Sim.State(), before)
	}
}
