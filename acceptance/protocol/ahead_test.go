package protocol

import (
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/core"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

func TestBulkRefreshOfAHundredTakesThirtyRequests(t *testing.T) {
	f := newFleet(t, inProcess, 100)
	for seed := range uint64(6) {
		stubs := stubsOf(f.vms, diskStub, vmStub)
		if seed > 0 {
			stubs = shuffled(stubs, seed)
		}
		f.Configure()
		if states, requests := f.refresh(stubs); len(requests) >= 30 || slices.Contains(states, "") { // the sign-out is to come
			t.Errorf("order %d took %d requests: %v", seed, len(requests), requests)
		}
	}
}

func TestBulkRefreshStaysProportionate(t *testing.T) {
	f := newFleet(t, inProcess, 5000)
	for _, c := range []struct {
		name             string
		vms              []engine.VM
		requests, listed int
	}{
		{"three", f.vms[:3], 9, 0},
		{"a hundred neighbours", f.vms[1200:1300], 29, 100},
		{"a hundred anywhere", shuffled(f.vms, 1)[:100], 200, 400},
		{"a thousand", f.vms[1000:2000], 300, 1500},
	} {
		f.Configure()
		_, requests := f.refresh(shuffled(stubsOf(c.vms, diskStub, vmStub), 1))
		listed := f.listed(requests)
		if t.Logf("%s: %d requests list %d VMs", c.name, len(requests), listed); len(requests) > c.requests || listed > c.listed {
			t.Errorf("%s may take %d requests, and list %d VMs", c.name, c.requests, c.listed)
		}
	}
}

func TestBulkRefreshPagesThroughNamesThatShareNothing(t *testing.T) {
	f := newFleet(t, inProcess, 150)
	stubs := stubsOf(f.vms, func(vm engine.VM) stub { vm.Name = "?" + vm.Name; return vmStub(vm) })
	_, requests := f.refresh(shuffled(stubs, 1))
	if listed := f.listed(requests); listed != 150 || len(requests) > 40 {
		t.Errorf("%d requests listed %d VMs", len(requests), listed)
	}
}

func TestBulkRefreshAsALimitedUser(t *testing.T) {
	f := newFleet(t, inProcess, 300)
	own := f.vms[50:]
	for _, vm := range own {
		grant := fmt.Sprintf(`<permission><role id=%q/><user id=%q/></permission>`, f.Sim.IDs.UserVMManager, f.Sim.IDs.Dev)
		if err := f.Sim.Do(http.MethodPost, "/vms/"+vm.ID+"/permissions", grant).Err(); err != nil {
			t.Fatal(err)
		}
	}
	f.set("username", cty.StringVal(f.Sim.LimitedUsername))
	f.set("password", cty.StringVal(f.Sim.LimitedPassword))
	f.Configure()
	stubs := shuffled(stubsOf(own, diskStub, vmStub), 1)
	states, requests := f.refresh(stubs)
	if len(requests) > 100 || slices.Contains(states, "") {
		t.Errorf("it took %d requests, or lost a resource", len(requests))
	}
	for i := len(stubs) - 20; i < len(stubs); i++ {
		if f.read(stubs[i]) != states[i] {
			t.Errorf("%s reads otherwise by its id", stubs[i])
		}
	}
}

func TestBulkRefreshServesOnce(t *testing.T) {
	f := newFleet(t, inProcess, 30)
	f.readAhead()
	if first, second := f.readsByID(f.vms[20]), f.readsByID(f.vms[20]); first || !second {
		t.Errorf("read by id the first time: %v, the second time: %v", first, second)
	}
}

func TestBulkRefreshServesNothingOld(t *testing.T) {
	var run *lifecycle.Run
	f := newFleet(t, func(t *testing.T) (proto.ProviderServer, *core.Schemas) {
		return inProcessWith(t, func(begun *lifecycle.Run) { run = begun })
	}, 30)
	f.readAhead()
	if f.readsByID(f.vms[20]) {
		t.Error("a recent page did not serve")
	}
	if run.ReadAheadLife = 0; !f.readsByID(f.vms[21]) {
		t.Error("an old page served")
	}
}

func TestBulkRefreshServesNoApplyAndNothingAfterIt(t *testing.T) {
	f := newFleet(t, inProcess, 30)
	doomed, d := f.Import("zvirt_vm", f.vms[25].ID, nil)
	f.Must(d)
	none := cty.NullVal(doomed.State.Type())
	plan, d := f.Plan(doomed, none)
	f.Must(d)
	f.Configure()
	if f.readAhead(); f.readsByID(f.vms[20]) {
		t.Error("the page did not serve before the apply")
	}
	f.Sim.Do(http.MethodPut, "/vms/"+f.vms[25].ID, "<vm><delete_protected>true</delete_protected></vm>")
	if _, d = f.Apply(plan, none); !d.Failed() || len(f.Sim.Matching(simulator.Match{Path: "/vms/*/shutdown"})) > 0 {
		t.Errorf("the apply missed the protection: %s", d)
	}
	if !f.readsByID(f.vms[21]) {
		t.Error("the page served after the apply")
	}
}

func TestBulkRefreshTakesNoMissForGone(t *testing.T) {
	f := newFleet(t, inProcess, 30)
	renamed, gone := f.vms[20], engine.VM{ID: uuid.NewString(), Name: "fleet-0099"}
	f.Sim.Do(http.MethodPut, "/vms/"+renamed.ID, "<vm><name>elsewhere</name></vm>")
	f.readAhead()
	if !strings.Contains(f.read(vmStub(renamed)), "elsewhere") || f.read(vmStub(gone)) != "" {
		t.Error("the renamed VM is not found, or the deleted one is")
	}
}

func TestBulkRefreshTakesNoMissingPartForGone(t *testing.T) {
	f := newFleet(t, inProcess, 30)
	vm := f.vms[20]
	filtered := stub{"zvirt_vm", fmt.Sprintf(`{"id":%q,"name":%q,"disks":{},"nic":{"nic1":{"filter_parameters":[]}}}`, vm.ID, vm.Name)}
	f.readAhead()
	nic := "/vms/" + vm.ID + "/nics/" + vm.NICs[0].ID
	f.Sim.Do(http.MethodPut, nic, "<nic><plugged>false</plugged></nic>")
	if err := f.Sim.Do(http.MethodDelete, nic, "").Err(); err != nil {
		t.Fatal(err)
	}
	if state := f.read(filtered); state == "" || strings.Contains(state, vm.NICs[0].ID) {
		t.Errorf("the VM is gone, or has kept its NIC: %q", state)
	}
}

func TestBulkRefreshOutlivesASearchThatFails(t *testing.T) {
	for collection, searchesOfAPage := range map[string]int{"/vms": 2, "/disks": 1} {
		t.Run(path.Base(collection), func(t *testing.T) {
			f := newFleet(t, inProcess, 30)
			want, _ := f.refresh(stubsOf(f.vms, vmStub))
			f.Configure()
			searches := simulator.Match{Path: collection}
			f.Sim.Inject(simulator.Fault{Match: searches, Refuse: simulator.EngineFault(http.StatusBadRequest, "No.")})
			got, _ := f.refresh(stubsOf(f.vms, vmStub))
			if n := len(f.Sim.Matching(searches)); !slices.Equal(got, want) || n != searchesOfAPage {
				t.Errorf("the states differ, or %d searches were not those of one page", n)
			}
		})
	}
}

func TestBulkRefreshFollowsDisksWhereSearchingThemIsSlow(t *testing.T) {
	f := newFleet(t, inProcess, 300)
	searches := simulator.Match{Path: "/disks"}
	f.Sim.Inject(simulator.Fault{Match: searches, Delay: time.Second, Times: 1})
	_, requests := f.refresh(shuffled(stubsOf(f.vms, vmStub), 1))
	if n := len(f.Sim.Matching(searches)); n == 0 || n > 2 || f.listed(requests) < 200 {
		t.Errorf("%d searches for disks went with %d VMs", n, f.listed(requests))
	}
}

func TestBulkRefreshKeepsNamesOutOfTheQuery(t *testing.T) {
	f := newFleet(t, inProcess, 30)
	_, requests := f.refresh(stubsOf(f.vms, func(vm engine.VM) stub { vm.Name = `fleet" or name=*`; return vmStub(vm) }))
	var searches []string
	for _, r := range requests {
		if r.Path == "/vms" {
			searches = append(searches, r.Query.Get("search"))
		}
	}
	if slices.Sort(searches); !slices.Equal(searches, []string{"name=fleet*", "name=fleet* page 2"}) {
		t.Errorf("the searches are %q", searches)
	}
}

func TestBulkRefreshReadsDevicesOnlyOfVMsThatManageThem(t *testing.T) {
	f := newFleet(t, inProcess, 30)
	stubs := stubsOf(f.vms, vmStub)
	stubs[20].attributes = strings.Replace(stubs[20].attributes, "{", `{"serial_console":true,`, 1)
	_, requests := f.refresh(stubs)
	costly := slices.DeleteFunc(requests, func(r simulator.Request) bool { return !r.Query.Has("all_content") })
	if len(costly) != 1 || costly[0].Path != "/vms/"+f.vms[20].ID {
		t.Errorf("all_content went with %v", costly)
	}
}

func TestBulkRefreshGivesTheSameState(t *testing.T) {
	t.Parallel()
	var all group
	defer all.Wait()
	try := func(typeName string, c Case) {
		all.run(t, typeName+" "+c.Name, func(t *testing.T) {
			w := newWorld(t, inProcess, typeName, c)
			for _, step := range c.Steps {
				if w.catchUp(step); w.resource.Exists() {
					w.readsAheadAsByID()
				}
			}
		})
	}
	for _, typeName := range []string{"zvirt_vm", "zvirt_disk"} {
		for _, c := range registered[typeName] {
			try(typeName, c)
		}
	}
	if testing.Short() {
		return
	}
	for _, change := range cases.Changes() {
		lines := change.For("", "vm").After
		if regexp.MustCompile(`\w\(`).MatchString(lines) { // package core has no functions
			continue
		}
		own, _ := hclsyntax.ParseConfig([]byte(lines+"\n"), "", hcl.InitialPos)
		for usual := range strings.Lines(cases.UsualLines("vm")) {
			if name, _, _ := strings.Cut(usual, " "); own.Body.(*hclsyntax.Body).Attributes[name] == nil {
				lines = cases.Lines(lines, usual)
			}
		}
		try("zvirt_vm", Case{Name: change.Name(), Steps: []string{lines}})
	}
}

// readsAheadAsByID refreshes the resource alone, and then after some namesakes that are gone.
func (w *world) readsAheadAsByID() {
	w.Helper()
	w.Sim.WaitIdle()
	alone := w.refresh()
	w.Configure()
	for range cliSlots {
		attributes := w.resource.State.AsValueMap()
		attributes["id"] = cty.StringVal(uuid.NewString())
		w.Refresh(core.Resource{Type: w.resource.Type, State: cty.ObjectVal(attributes), Private: w.resource.Private})
	}
	w.Sim.ClearRequests()
	inBulk, d := w.Refresh(w.resource)
	if w.Must(d); !inBulk.State.RawEquals(alone.State) || string(inBulk.Private) != string(alone.Private) {
		w.Errorf("in bulk: %s %s\nalone: %s %s", core.Show(inBulk.State), inBulk.Private, core.Show(alone.State), alone.Private)
	}
	for _, r := range w.Sim.Matching(simulator.Match{Path: "/*/" + w.resource.ID()}) {
		if !r.Query.Has("all_content") && !r.Query.Has("next_run") {
			w.Errorf("it was not read ahead: %s", r)
		}
	}
}
