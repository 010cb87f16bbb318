package storage

import "testing"

func TestTransferPhases(t *testing.T) {
	for name, c := range map[string]struct {
		open, stopped bool
	}{
		"transferring":       {true, false},
		"paused_system":      {true, true},
		"finalizing_success": {false, false},
		"cancelled_user":     {false, false},
		"finished_failure":   {false, true},
	} {
		if at := (transfer{Phase: name}); at.isOpen() != c.open || at.hasStopped() != c.stopped {
			t.Errorf("%s: open %t, stopped %t", name, at.isOpen(), at.hasStopped())
		}
	}
}
