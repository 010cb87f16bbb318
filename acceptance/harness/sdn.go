package harness

import (
	"slices"

	"terraform-provider-zvirt/simulator/sdn"
)

// SDN returns all that the SDN holds.
func (w *Workspace) SDN() sdn.Snapshot {
	w.t.Helper()
	snapshot, err := w.Sim.SDN.Snapshot()
	if err != nil {
		w.t.Fatal(err)
	}
	return snapshot
}

// Router returns a router as the SDN holds it.
func (w *Workspace) Router(name string) sdn.Router {
	w.t.Helper()
	routers := w.SDN().Routers
	at := slices.IndexFunc(routers, func(router sdn.Router) bool { return router.Name == name })
	if at < 0 {
		w.t.Fatalf("no router %s among %+v", name, routers)
	}
	return routers[at]
}

// Port returns the SDN port of a VM's NIC.
func (w *Workspace) Port(vm, nic string) sdn.Port {
	w.t.Helper()
	for _, found := range w.VM(vm).NICs {
		if port, ok := w.SDN().PortOf(found.ID); ok && found.Name == nic {
			return port
		}
	}
	w.t.Fatalf("NIC %s of %s has no port", nic, vm)
	return sdn.Port{}
}
