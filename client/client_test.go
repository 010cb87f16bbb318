package client_test

import (
	"errors"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/simulator"
)

func TestUnknownConflictGetsABoundedRetryAndIsShownIntact(t *testing.T) {
	c, sim := simulated(t)
	engine := compute.VMs{Client: c}
	const russian = "Невозможно удалить ВМ «база». Операция № 5 <уже> выполняется."
	refusal := sim.Inject(simulator.Fault{Match: simulator.Match{Method: "DELETE"}, Refuse: simulator.EngineFault(409, russian)})
	err := engine.Delete(t.Context(), sim.SeedFleet(1)[0].ID, nil)
	if err == nil || !strings.Contains(err.Error(), russian) || refusal.Hits() < 2 || refusal.Hits() > 8 {
		t.Errorf("got %v after %d tries", err, refusal.Hits())
	}
}

func TestPermanentRefusalIsNotRetried(t *testing.T) {
	c, sim := simulated(t)
	engine := compute.VMs{Client: c}
	err := engine.Delete(t.Context(), sim.SeedFleet(1)[0].ID, nil)
	if tries := len(sim.Matching(simulator.Match{Method: "DELETE"})); !client.Says(err, "VM is running") || tries != 1 {
		t.Errorf("got %v after %d tries", err, tries)
	}
}

func TestA404AboutSomethingElseDoesNotMeanGone(t *testing.T) {
	c, sim := simulated(t)
	engine := compute.VMs{Client: c}
	if _, err := engine.Get(t.Context(), compute.BlankTemplateID, compute.VMParts{}); !errors.Is(err, client.ErrNotFound) {
		t.Errorf("a missing VM gives %v", err)
	}
	xmlType := http.Header{"Content-Type": {"application/xml"}}
	for says, reply := range map[string]*simulator.Response{
		"unexpected EOF":           {Status: 200, Header: xmlType, Body: `<vm id="x"><name>cut`},
		"expected element type":    {Status: 200, Header: xmlType, Body: `<disk/>`},
		"which is not followed":    {Status: 302, Header: http.Header{"Location": {"/login?ticket=secret"}}},
		"Entity not found: a name": simulator.EngineFault(404, "Entity not found: a name"),
	} {
		sim.Inject(simulator.Fault{Match: simulator.Match{Method: "GET"}, Times: 1, Refuse: reply})
		if _, err := engine.Get(t.Context(), compute.BlankTemplateID, compute.VMParts{}); err == nil || errors.Is(err,
			client.ErrNotFound) || !strings.Contains(err.Error(), says) || strings.Contains(err.Error(), "secret") {
			t.Errorf("want %q, got %v", says, err)
		}
	}
}

func TestRepliesOfWhatStandsInFrontArePassingFaults(t *testing.T) {
	c, sim := simulated(t)
	engine, id := compute.VMs{Client: c}, sim.SeedFleet(1)[0].ID
	for _, reply := range []*simulator.Response{{Status: 404}, {Status: 404}, simulator.HTMLPage(404), simulator.HTMLPage(200)} {
		fault := sim.Inject(simulator.Fault{Match: simulator.Match{Path: "/vms/*"}, Times: 1, Refuse: reply})
		if vm, err := engine.Get(t.Context(), id, compute.VMParts{}); err != nil || vm.ID != id || fault.Hits() != 1 {
			t.Errorf("after %+v, met %d times: %v", reply, fault.Hits(), err)
		}
	}
}

func TestNamesCannotWidenASearch(t *testing.T) {
	c, sim := simulated(t)
	engine := compute.VMs{Client: c}
	sim.SeedFleet(2)
	for name, want := range map[string]int{
		"fleet-0001": 1, "FLEET-0001": 0, "fleet-*": 0, "*": 0, `x" or name="fleet-0001`: 0,
		"x or name=fleet-0001": 0, "fleet-0001'": 0, "": 0,
	} {
		if vms, err := engine.Named(t.Context(), name); err != nil || len(vms) != want {
			t.Errorf("%q finds %d VMs, %v", name, len(vms), err)
		}
	}
	if searches := len(sim.Matching(simulator.Match{Path: "/vms"})); searches != 2 {
		t.Errorf("%d names reached the engine", searches)
	}
}

func TestLinkThatCannotBeFollowedFallsBackToPlainReads(t *testing.T) {
	c, sim := simulated(t)
	engine := compute.VMs{Client: c}
	sim.Inject(simulator.Fault{Match: simulator.Match{Func: func(r simulator.Request) bool { return r.Query.Has("follow") }},
		Refuse: simulator.HTMLPage(500)})
	vm, err := engine.Get(t.Context(), sim.SeedFleet(1)[0].ID, compute.VMParts{Hardware: true, Tags: true, CD: true})
	if err != nil || len(vm.NICs.All()) != 1 || vm.Attachments.All()[1].Alias() == "" || vm.Tags == nil || vm.CDROMs == nil {
		t.Errorf("got %+v, %v", vm, err)
	}
}

func TestWaitersShareTheirPollsAndConfirmAMiss(t *testing.T) {
	c, sim := simulated(t)
	engine := compute.VMs{Client: c}
	var waiters sync.WaitGroup
	for _, vm := range sim.SeedFleet(120) {
		waiters.Go(func() {
			if got, err := engine.Await(t.Context(), vm.ID); err != nil || got.ID != vm.ID {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
	if _, err := engine.Await(t.Context(), "99999999-9999-4999-8999-999999999999"); !errors.Is(err, client.ErrNotFound) {
		t.Errorf("a missing VM gives %v", err)
	}
	waiters.Wait()
	if polls := len(sim.Matching(simulator.Match{Method: "GET"})); polls > 30 {
		t.Errorf("%d requests for 121 waiters", polls)
	}
}

func TestNoMoreConnectionsThanParallelCalls(t *testing.T) {
	c, sim := simulated(t)
	engine := compute.VMs{Client: c}
	id := sim.SeedFleet(1)[0].ID
	sim.SetLatency(10 * time.Millisecond) // a handshake then outlasts a request
	var callers sync.WaitGroup
	for range 10 {
		callers.Go(func() {
			for range 10 {
				if _, err := engine.Get(t.Context(), id, compute.VMParts{}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	if callers.Wait(); sim.Connections() > 10 {
		t.Errorf("%d connections for 10 callers", sim.Connections())
	}
}

func TestPageThatRepeatsTheSignInShowsNoPassword(t *testing.T) {
	c, sim := simulated(t)
	// The second page is so long that its excerpt ends inside the password.
	for _, padding := range []int{0, 286} {
		page := simulator.HTMLPage(http.StatusBadRequest)
		page.Body = strings.Repeat("x", padding) + " password=" + sim.Password + "&scope=ovirt-app-api"
		sim.ClearFaults()
		sim.Inject(simulator.Fault{Refuse: page})
		if _, err := c.IsAdministrator(t.Context()); err == nil || !strings.Contains(err.Error(), " password=***)") {
			t.Errorf("with %d characters before it: %v", padding, err)
		}
	}
}

func TestServerErrorOfADeleteIsNoFailureOnceTheObjectIsGone(t *testing.T) {
	c, sim := simulated(t)
	tags := access.Tags{Client: c}
	id := sim.Do("POST", "/tags", "<tag><name>t</name></tag>").Get("@id")
	crash := simulator.Fault{
		Match: simulator.Match{Method: "DELETE"}, Times: 1, Refuse: simulator.EngineFault(500, "java.lang.NullPointerException"),
	}
	sim.Inject(crash)
	if err := tags.Delete(t.Context(), id, nil); err == nil {
		t.Error("a tag that is still there counts as deleted")
	}
	crash.Before = func(simulator.Request) { sim.Do("DELETE", "/tags/"+id, "") }
	sim.Inject(crash)
	if err := tags.Delete(t.Context(), id, nil); err != nil {
		t.Error(err)
	}
}

// pollAtOnce has each id polled in one round, and returns the searches and the reads by id that this took.
func pollAtOnce(t *testing.T, c *client.Client, sim *simulator.Simulator, ids []string) (searches, reads int) {
	t.Helper()
	client.SpendPollTurns(c)
	sim.ClearRequests()
	var waiters sync.WaitGroup
	for _, id := range ids {
		waiters.Go(func() {
			if _, err := (storage.Disks{Client: c}).Await(t.Context(), id); client.UnlessGone(err) != nil {
				t.Error(err)
			}
		})
	}
	waiters.Wait()
	return len(sim.Matching(simulator.Match{Path: "/disks"})), len(sim.Matching(simulator.Match{Path: "/disks/*"}))
}

func disksOf(sim *simulator.Simulator, n int) (ids []string) {
	for _, vm := range sim.SeedFleet(n) {
		ids = append(ids, vm.Attachments[0].Disk.ID)
	}
	return ids
}

func TestFewDisksArePolledByIDAndManyBySearch(t *testing.T) {
	c, sim := simulated(t)
	ids := disksOf(sim, 40)
	if searches, reads := pollAtOnce(t, c, sim, ids[:10]); searches != 0 || reads != 10 {
		t.Errorf("10 disks took %d searches and %d reads", searches, reads)
	}
	if searches, reads := pollAtOnce(t, c, sim, ids); searches != 1 || reads != 0 {
		t.Errorf("40 disks took %d searches and %d reads", searches, reads)
	}
}

func TestOnlyARepeatedMissWaitsForItsTurn(t *testing.T) {
	c, sim := simulated(t)
	ids := disksOf(sim, 12)
	nothing := &simulator.Response{Status: 200, Header: http.Header{"Content-Type": {"application/xml"}}, Body: "<disks/>"}
	sim.Inject(simulator.Fault{Match: simulator.Match{Path: "/disks"}, Refuse: nothing})
	for _, want := range []int{1, 1 + len(ids)} {
		before := client.PollTurns(c)
		if _, reads := pollAtOnce(t, c, sim, ids); client.PollTurns(c)-before != want || reads != len(ids) {
			t.Errorf("%d reads took %d turns, not %d", reads, client.PollTurns(c)-before, want)
		}
	}
}

func TestManyAliasesShareOneList(t *testing.T) {
	c, sim := simulated(t)
	c.CacheLife = time.Hour
	for i, vm := range sim.SeedFleet(30) {
		if found, err := (storage.Disks{Client: c}).LatelyNamed(t.Context(), vm.Name+"-data"); err != nil || len(found) != 1 {
			t.Errorf("%s has %d disks: %v", vm.Name, len(found), err)
		}
		if requests := len(sim.Matching(simulator.Match{Path: "/disks"})); requests != min(i+1, 8) {
			t.Fatalf("%d aliases took %d requests", i+1, requests)
		}
	}
}

func TestAWriteEndsReadingAhead(t *testing.T) {
	c, sim := simulated(t)
	engine, fleet := compute.VMs{Client: c}, sim.SeedFleet(20)
	readsByID := func(i int) bool {
		sim.ClearRequests()
		if _, err := engine.Refresh(t.Context(), fleet[i].ID, fleet[i].Name, compute.VMParts{Hardware: true}); err != nil {
			t.Fatal(err)
		}
		return len(sim.Matching(simulator.Match{Path: "/vms/*"})) > 0
	}
	for i := range 12 {
		readsByID(i)
	}
	before := readsByID(12)
	if _, err := engine.Update(t.Context(), fleet[13].ID, compute.Settings{Comment: new("changed")}); err != nil {
		t.Fatal(err)
	}
	if after := readsByID(13); before || !after {
		t.Errorf("read by id before the write: %v, after it: %v", before, after)
	}
}
