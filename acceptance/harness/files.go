package harness

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// ReadFile returns the text of a file, which must exist.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// ReadFile returns the text of a file in the workspace.
func (w *Workspace) ReadFile(name string) string {
	w.t.Helper()
	return ReadFile(w.t, w.Path(name))
}

// DecodeJSON decodes a text, which must be sound.
func DecodeJSON[T any](t testing.TB, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return value
}

// Example is a root module without its first blocks, which a workspace has.
func Example(t testing.TB, name string) string {
	_, manifest, found := strings.Cut(ReadFile(t, "../../examples/"+name+"/main.tf"), `provider "zvirt" {}`)
	if !found {
		t.Fatalf("examples/%s has no provider block", name)
	}
	return manifest
}
