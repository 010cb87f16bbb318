package rest

import (
	"testing"
)

func TestAWronglyDeclaredRouteStopsTheStart(t *testing.T) {
	for _, c := range []struct {
		name, path, root string
		panics           bool
	}{
		{"a new path", "/disks", "disk", false},
		{"a path that is taken", "/vms", "vm", true},
		{"a body of no known type", "/disks", "dsik", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := Routes{}
			r.Post("/vms", "add VM", "vm", (*Call).Complete)
			defer func() {
				if cause := recover(); (cause != nil) != c.panics {
					t.Errorf("the panic is %v, want one: %t", cause, c.panics)
				}
			}()
			r.Post(c.path, "add Thing", c.root, (*Call).Complete)
		})
	}
}
