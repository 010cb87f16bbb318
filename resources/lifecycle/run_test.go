package lifecycle

import (
	"io"
	"strings"
	"testing"

	"terraform-provider-zvirt/client"
)

func TestBindFillsPartsAndServices(t *testing.T) {
	type part struct{ *client.Client }
	type engine struct {
		*Run
		Shared  struct{ Things part }
		Service io.Reader
	}
	connection, service := new(client.Client), strings.NewReader("")
	run := Begin(connection, service)
	if e := Bind[engine](run); e.Run != run || e.Shared.Things.Client != connection || e.Service != service {
		t.Errorf("got %+v", e)
	}
}

func TestFactsBelongToOneSortAndOneRun(t *testing.T) {
	var stops, starts Facts[string, int]
	run, other := Begin(nil), Begin(nil)
	if first, second := stops.Add(run, "vm", 1), stops.Add(run, "vm", 2); !first || second {
		t.Errorf("added: %t, then %t", first, second)
	}
	if got := [3]int{stops.Get(run, "vm"), starts.Get(run, "vm"), stops.Get(other, "vm")}; got != [3]int{1, 0, 0} {
		t.Errorf("got %v", got)
	}
}
