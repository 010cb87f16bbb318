package site

import (
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// replaced returns a manifest with one piece of it changed.
func replaced(t *testing.T, manifest, old, replacement string) string {
	t.Helper()
	if !strings.Contains(manifest, old) {
		t.Fatalf("the manifest has no %q", old)
	}
	return strings.Replace(manifest, old, replacement, 1)
}

// sent counts the writes whose method and path end as given, such as "DELETE", "/setupnetworks".
func sent(w *harness.Workspace, method, pathPart string) (count int) {
	for _, write := range w.Writes() {
		if strings.HasPrefix(write, method) && strings.Contains(write, pathPart) {
			count++
		}
	}
	return count
}

// shows wants what the engine holds under a path to have some lines, also those that its API hides.
func shows(t *testing.T, w *harness.Workspace, path string, lines ...string) {
	t.Helper()
	held := strings.Split(w.Sim.State()[path], "\n")
	for _, line := range lines {
		if !slices.Contains(held, line) {
			t.Errorf("%s lacks %q in %q", path, line, held)
		}
	}
}
