package protocol

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"golang.org/x/sync/errgroup"

	"terraform-provider-zvirt/acceptance/core"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// cliSlots is how many resources the CLI refreshes at a time.
const cliSlots = 10

// fleet is an engine with running VMs that each have a data disk.
type fleet struct {
	*rig
	vms []engine.VM
}

func newFleet(t *testing.T, start server, size int) fleet {
	t.Parallel()
	r := newRig(t, start, "")
	f := fleet{r, r.Sim.SeedFleet(size)}
	f.Configure()
	return f
}

// stub is the least that a state holds.
type stub struct{ typeName, attributes string }

func vmStub(vm engine.VM) stub {
	return stub{"zvirt_vm", fmt.Sprintf(`{"id":%q,"name":%q,"disks":{}}`, vm.ID, vm.Name)}
}

func diskStub(vm engine.VM) stub {
	disk := vm.Attachments[slices.IndexFunc(vm.Attachments, func(a engine.Attachment) bool { return a.Disk.Alias != "boot" })].Disk
	return stub{"zvirt_disk", fmt.Sprintf(`{"id":%q,"alias":%q}`, disk.ID, disk.Alias)}
}

func stubsOf(vms []engine.VM, kinds ...func(engine.VM) stub) (stubs []stub) {
	for _, kind := range kinds {
		for _, vm := range vms {
			stubs = append(stubs, kind(vm))
		}
	}
	return stubs
}

func shuffled[T any](items []T, seed uint64) []T {
	items = slices.Clone(items)
	swap := func(i, j int) { items[i], items[j] = items[j], items[i] }
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(items), swap) //nolint:gosec // it has to repeat
	return items
}

// read refreshes one stub, and returns its state as it goes to the CLI, or "" if it is gone.
func (f fleet) read(s stub) string {
	opened, _ := f.Provider.UpgradeResourceState(context.Background(), &proto.UpgradeResourceStateRequest{
		TypeName: s.typeName, Version: 2, RawState: &proto.RawState{JSON: []byte(s.attributes)},
	})
	reply, _ := f.Provider.ReadResource(context.Background(), &proto.ReadResourceRequest{
		TypeName: s.typeName, CurrentState: opened.UpgradedState, Private: []byte(`{"format":1}`),
	})
	if d := core.Diagnostics(reply.Diagnostics); d.Failed() {
		f.Errorf("%s", d)
	}
	if reply.NewIdentity == nil {
		return ""
	}
	return string(reply.NewState.MsgPack) + string(reply.Private)
}

// refresh reads stubs as the CLI does, and returns their states and the requests that it took.
func (f fleet) refresh(stubs []stub) (states []string, requests []simulator.Request) {
	f.Sim.ClearRequests()
	states = make([]string, len(stubs))
	var slots errgroup.Group
	slots.SetLimit(cliSlots)
	for i, s := range stubs {
		slots.Go(func() error { states[i] = f.read(s); return nil })
	}
	_ = slots.Wait() // read reports to the test
	return states, f.Sim.Requests()
}

// listed counts the VMs that the engine has put into the replies to searches, by sending them again.
func (f fleet) listed(requests []simulator.Request) (vms int) {
	for _, r := range requests {
		if r.Path == "/vms" {
			vms += len(f.Sim.Do(http.MethodGet, "/vms?"+r.Query.Encode(), "").Children)
		}
	}
	return vms
}

// readsByID reports whether refreshing a VM takes a request for it alone.
func (f fleet) readsByID(vm engine.VM) bool {
	f.refresh([]stub{vmStub(vm)})
	return len(f.Sim.Matching(simulator.Match{Path: "/vms/" + vm.ID})) > 0
}

// readAhead refreshes enough of the first VMs for the others to have been read ahead.
func (f fleet) readAhead() {
	f.Helper()
	for _, vm := range f.vms[:12] {
		f.read(vmStub(vm))
	}
}
