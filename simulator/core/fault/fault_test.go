package fault

import (
	"errors"
	"testing"
)

func TestTextNamesTheOperation(t *testing.T) {
	for want, err := range map[string]error{
		"[Cannot run VM. It is locked.]":   Conflict("~ It is locked."),
		"[Cannot run VM: web is locked.]":  Invalid("Cannot ^: %s is locked.", "web"),
		"[Cannot run VM. ~^%s is in use.]": Conflict("~ %s is in use.", "~^%s"), // a user's text is no placeholder
		"Entity not found: ~^":             EntityNotFound("~^"),
	} {
		if f, _ := errors.AsType[*Fault](err); f.Text("run VM") != want {
			t.Errorf("got %q, want %q", f.Text("run VM"), want)
		}
	}
}
