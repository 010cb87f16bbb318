package simulator_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

const newVM = `<vm><name>a</name><cluster><name>Default</name></cluster><template><name>linux</name></template></vm>`

func TestASessionEndsDuringARequest(t *testing.T) {
	sim := start(t, simulator.Options{})
	user := signIn(t, sim)
	sim.SignOutDuring(simulator.Match{Method: "POST"}, simulator.NotLoggedIn())
	user.expect(200, "<vms/>", "GET", "/vms", "")
	user.expect(400, "User is not logged in.", "POST", "/vms", newVM)
	user.expect(401, "<html>", "GET", "/vms", "")
}

func TestSessions(t *testing.T) {
	sim := start(t, simulator.Options{})
	anonymous(t, sim).expect(401, "<body>Unauthorized", "GET", "/vms", "")
	user := signIn(t, sim)
	user.expect(200, "<vms/>", "GET", "/vms", "")
	sim.ExpireTokens()
	user.expect(401, "<html>", "GET", "/vms", "")
	user = signIn(t, sim)
	user.expect(200, "{}", "POST", user.origin()+"/ovirt-engine/services/sso-logout?token="+user.token, "")
	user.expect(401, "<html>", "GET", "/vms", "")
	if got := []int{sim.Logins(), sim.Logouts(), sim.Sessions(), sim.Connections()}; !slices.Equal(got, []int{2, 1, 0, 3}) {
		t.Errorf("logins, logouts, sessions and connections are %v", got)
	}
}

func TestRepeatedBadPasswordsLockTheAccount(t *testing.T) {
	sim := start(t, simulator.Options{})
	stranger := anonymous(t, sim)
	for range 5 {
		if status, body := stranger.askToken(sim.Username, "wrong"); status != 400 ||
			!strings.Contains(body, "Verify your login information") {
			t.Fatalf("got %d %s", status, body)
		}
	}
	if _, body := stranger.askToken(sim.Username, sim.Password); !strings.Contains(body, "disabled or locked") {
		t.Errorf("got %s", body)
	}
}

func TestHeaders(t *testing.T) {
	user := signIn(t, start(t, simulator.Options{}))
	user.header.Set("Correlation-Id", "a.b/"+strings.Repeat("c", 40))
	user.header.Set("Accept-Encoding", "gzip")
	_, header, body, err := user.try(t.Context(), "POST", "/vms", newVM)
	check(t, err)
	id := "ab" + strings.Repeat("c", 34)
	if header.Get("Correlation-Id") != id || !strings.HasPrefix(body, "\x1f\x8b") {
		t.Errorf("got %v and a body that starts %.4q", header, body)
	}
	user.header.Del("Accept-Encoding")
	user.expect(200, "<job ", "GET", "/jobs?search=correlation_id%3D"+id, "")
	user.expect(404, "<html>", "GET", user.origin()+"/api/vms", "")
}

func TestEnvFileNamesWhatExists(t *testing.T) {
	sim, path := start(t, simulator.Options{}), filepath.Join(t.TempDir(), "env")
	check(t, sim.WriteEnv(path))
	text, err := os.ReadFile(path)
	check(t, err)
	var files []string
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(strings.TrimSpace(line), "="); strings.HasSuffix(key, "_FILE") {
			_, err := os.Stat(value)
			check(t, err)
			files = append(files, value)
		}
	}
	ca, err := os.ReadFile(sim.CAFile)
	check(t, err)
	user := anonymous(t, sim)
	user.expect(200, string(ca), "GET", user.origin()+"/ovirt-engine/services/pki-resource?resource=ca-certificate&format=X509-PEM-CA", "")
	sim.Close()
	if _, err := os.Stat(sim.CAFile); len(files) != 3 || err == nil {
		t.Errorf("files %v; after Close: %v", files, err)
	}
}

func TestAFaultAppliesToTheChosenRequests(t *testing.T) {
	sim := start(t, simulator.Options{})
	user := signIn(t, sim)
	sim.ClearRequests()
	sim.Inject(simulator.Fault{Match: simulator.Match{Method: "GET", Path: "/vms"}, Skip: 1, Times: 2, Refuse: simulator.Unavailable()})
	check(t, sim.Do("GET", "/vms", "").Err())
	for _, path := range []string{"/vms", "/disks", "/vms", "/vms", "/vms"} {
		user.must("GET", path, "")
	}
	sim.Throttle(2)
	user.must("GET", "/vms", "")
	user.must("GET", "/vms", "")
	var statuses []int
	for _, request := range sim.Requests() {
		statuses = append(statuses, request.Status)
	}
	if !slices.Equal(statuses, []int{200, 200, 503, 503, 200, 200, 429}) {
		t.Errorf("the log has %v", statuses)
	}
}

func TestWhatEachFaultLeavesBehind(t *testing.T) {
	for name, c := range map[string]struct {
		fault             simulator.Fault
		answered, created bool
	}{
		"none":       {simulator.Fault{}, true, true},
		"refuse":     {simulator.Fault{Refuse: simulator.EngineFault(409, "No.")}, true, false},
		"lose reply": {simulator.Fault{LoseReply: true}, false, true},
		"fail task":  {simulator.Fault{FailTask: true}, true, false},
		"hang":       {simulator.Fault{Hang: true}, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			sim := start(t, simulator.Options{})
			user := signIn(t, sim)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if c.fault.Hang {
				c.fault.Before = func(simulator.Request) { time.AfterFunc(10*time.Millisecond, cancel) }
			}
			sim.Inject(c.fault)
			_, _, _, err := user.try(ctx, "POST", "/vms", newVM)
			sim.WaitIdle()
			if _, created := sim.VM("a"); created != c.created || (err == nil) != c.answered {
				t.Errorf("created: %t, error: %v", created, err)
			}
		})
	}
}

func TestALateRequestLandsAfterItsClientHasLeft(t *testing.T) {
	for name, reply := range map[string]*simulator.Response{"broken": nil, "504": simulator.HTMLPage(504)} {
		t.Run(name, func(t *testing.T) {
			sim := start(t, simulator.Options{})
			user := signIn(t, sim)
			sim.Inject(simulator.Fault{Late: time.Hour, Refuse: reply})
			status, _, _, err := user.try(t.Context(), "POST", "/vms", newVM)
			if (err != nil) != (reply == nil) || reply != nil && status != 504 || len(sim.VMs()) != 0 {
				t.Fatalf("got %d, %v, and %d VMs", status, err, len(sim.VMs()))
			}
			sim.ExpireTokens()
			sim.LandLate()
			if logged := sim.Matching(simulator.Match{Path: "/vms"}); len(sim.VMs()) != 1 || logged[0].Status != 202 {
				t.Errorf("there are %d VMs, and the log has %+v", len(sim.VMs()), logged)
			}
		})
	}
}

func TestALateRequestLandsByItself(t *testing.T) {
	sim := start(t, simulator.Options{})
	user := signIn(t, sim)
	sim.Inject(simulator.Fault{Late: time.Millisecond, Refuse: simulator.HTMLPage(504)})
	user.expect(504, "", "POST", "/vms", newVM)
	for deadline := time.Now().Add(time.Minute); len(sim.VMs()) == 0; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never landed")
		}
	}
}

func TestADiskRequestedAgainWhileUnseenIsDoubled(t *testing.T) {
	const id = "11111111-1111-4111-8111-111111111111"
	disk := `<disk id="` + id + `"><format>cow</format><provisioned_size>4096</provisioned_size>` +
		`<storage_domains><storage_domain id="` + engine.IDs.Data + `"/></storage_domains></disk>`
	for name, unseen := range map[string]bool{"unseen": true, "seen": false} {
		t.Run(name, func(t *testing.T) {
			sim := start(t, simulator.Options{})
			user := signIn(t, sim)
			user.header.Set("Correlation-Id", "first")
			sim.Inject(simulator.Fault{Times: 1, Late: time.Hour, ShowsJob: true, Refuse: simulator.HTMLPage(504)})
			user.expect(504, "", "POST", "/disks", disk)
			user.expect(200, "<status>started", "GET", "/jobs?search=correlation_id%3Dfirst", "")
			if !unseen {
				sim.LandLate()
			}
			user.expect(map[bool]int{true: 201, false: 409}[unseen], "", "POST", "/disks", disk)
			sim.LandLate()
			sim.WaitIdle()
			if got, _ := sim.Disk(id); got.Doubled != unseen || (got.Status == "locked") != unseen {
				t.Errorf("the disk is %+v", got)
			}
		})
	}
}

func TestARestartRefusesThenMisleadsAndEndsSessions(t *testing.T) {
	t.Parallel()
	sim := start(t, simulator.Options{})
	user := signIn(t, sim)
	back := sim.Restart(time.Second)
	var statuses []int
	for !slices.Contains(statuses, 401) && len(statuses) < 10000 {
		status, _, _, _ := user.try(t.Context(), "GET", "/vms", "") // 0 without a connection
		statuses = append(statuses, status)
		time.Sleep(5 * time.Millisecond)
	}
	check(t, <-back)
	if statuses = slices.Compact(statuses); !slices.Equal(statuses, []int{0, 503, 404, 500, 401}) {
		t.Errorf("the answers were %v", statuses)
	}
	signIn(t, sim).expect(200, "<vms", "GET", "/vms", "")
}

func TestCallbacksSurroundTheRequest(t *testing.T) {
	sim := start(t, simulator.Options{})
	user, counts := signIn(t, sim), make(chan int, 2)
	count := func(simulator.Request) { counts <- len(sim.VMs()) }
	sim.Inject(simulator.Fault{Before: count, After: count})
	user.must("POST", "/vms", newVM)
	if before, after := <-counts, <-counts; before != 0 || after != 1 {
		t.Errorf("saw %d VMs, then %d", before, after)
	}
}

func TestAFrozenEngineWaitsUntilItThaws(t *testing.T) {
	sim := start(t, simulator.Options{OpTime: time.Hour})
	sim.Freeze()
	vm := "/vms/" + sim.Do("POST", "/vms", newVM).ID
	sim.Step()
	check(t, sim.Do("POST", vm+"/start", "<action/>").Err())
	frozen := sim.Do("GET", vm, "").Get("status")
	sim.SetOpTime(0)
	sim.Thaw()
	sim.WaitIdle()
	if thawed := sim.Do("GET", vm, "").Get("status"); frozen != "wait_for_launch" || thawed != "up" {
		t.Errorf("it was %s, then %s", frozen, thawed)
	}
}

// Only lower bounds are checked, which no load on the machine can break.
func TestLatencyIsCharged(t *testing.T) {
	const trip = 5 * time.Millisecond
	sim := start(t, simulator.Options{Latency: trip, EngineCosts: true})
	sim.SeedFleet(4)
	began := time.Now()
	user := signIn(t, sim)
	signedIn := time.Now()
	user.must("GET", "/vms?all_content=true", "")
	if connecting, listing := signedIn.Sub(began), time.Since(signedIn); connecting < 3*trip || listing < 200*time.Millisecond {
		t.Errorf("connecting took %v and listing %v", connecting, listing)
	}
}
