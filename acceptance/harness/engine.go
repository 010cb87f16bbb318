package harness

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// Sizes in bytes.
const (
	MiB = int64(1 << 20)
	GiB = int64(1 << 30)
)

// Equal fails the test unless got is want. An empty slice or map equals a nil one.
func Equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// VM returns a VM as the engine holds it.
func (w *Workspace) VM(idOrName string) engine.VM {
	w.t.Helper()
	vm, found := w.Sim.VM(idOrName)
	if !found {
		w.t.Fatalf("the engine has no VM %s", idOrName)
	}
	return vm
}

// Disk returns a disk as the engine holds it.
func (w *Workspace) Disk(idOrAlias string) engine.Disk {
	w.t.Helper()
	disk, found := w.Sim.Disk(idOrAlias)
	if !found {
		w.t.Fatalf("the engine has no disk %s", idOrAlias)
	}
	return disk
}

var firstID = regexp.MustCompile(` id="([^"]+)"`)

// ByHand makes a call behind the provider's back and waits for its work. It returns the id in the reply, if any.
func (w *Workspace) ByHand(method, path, body string) string {
	w.t.Helper()
	reply := w.Sim.Do(method, path, body)
	if reply.Status/100 != 2 {
		w.t.Fatalf("%s %s: %d %s", method, path, reply.Status, reply.Body)
	}
	w.Sim.WaitIdle()
	if id := firstID.FindStringSubmatch(reply.Body); id != nil {
		return id[1]
	}
	return ""
}

// Forget empties the simulator's logs of requests and of power.
func (w *Workspace) Forget() {
	w.Sim.WaitIdle()
	w.Sim.ClearRequests()
	w.Sim.ClearPowerHistory()
}

// Writes lists the logged requests that could change something, as "POST /vms".
func (w *Workspace) Writes() []string {
	var writes []string
	for _, request := range w.Sim.Matching(simulator.Match{Func: IsWrite}) {
		writes = append(writes, request.String())
	}
	return writes
}

// IsWrite reports whether a request could change something. Signing in and out does not.
func IsWrite(r simulator.Request) bool {
	return r.Method != http.MethodGet && !strings.Contains(r.Path, "/sso") && !strings.HasSuffix(r.Path, "/tokens")
}

// Power lists what was asked of a VM's power, without the statuses reached.
func (w *Workspace) Power(idOrName string) []engine.PowerKind {
	return slices.DeleteFunc(w.Sim.PowerOf(idOrName), func(kind engine.PowerKind) bool { return kind == engine.Up || kind == engine.Down })
}

// Seconds is a time limit for a manifest, such as "3s", stretched by [Slowdown].
func Seconds(n int) string { return fmt.Sprint(n*Slowdown, "s") }
