package protocol

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/core"
)

var seeds = flag.Int("seeds", 6, "how many random cases and walks to try for each resource")

// space is the configurations of a resource that its random tests draw from. Any may follow any other.
type space struct {
	Case
	// choices holds the alternatives for each part of the body.
	choices [][]string
	// growing is a part with a size in GiB, which never falls.
	growing string
	// meddling is what others do to the object.
	meddling []request
	// reach is the last request of an apply that a walk aims a fault at.
	reach int
}

// request is a call to the API. Its path is below the object's own.
type request struct{ method, path, body string }

var spaces = map[string]space{
	"zvirt_vm": {
		Case: Case{Common: cases.LinuxVM, Given: cases.GivenDisk},
		choices: [][]string{
			{``, `memory = local.GiB`, `memory = 2 * local.GiB`, `memory = 6 * local.GiB`},
			{``, `cpu_sockets = 1`, `cpu_sockets = 2`},
			{``, `cpu_cores = 1`, `cpu_cores = 2`},
			{``, `description = ""`, `description = "Сервер <1> && \"2\""`},
			{``, `comment = "one\r\ntwo"`},
			{``, `serial_console = true`, `serial_console = false`},
			{``, `high_availability = true`, "high_availability = true\nlease_storage_domain_id = local.data"},
			{``, `power_state = "up"`, `power_state = "down"`},
			{``, `restart_policy = "defer"`},
			{``, `nic = { nic1 = { vnic_profile_id = local.profile } }`,
				`nic = { nic1 = { linked = false }, nic2 = { interface = "e1000", mac = "56:6F:00:00:0A:BC" } }`},
			{``, `disk_attachment { disk_id = zvirt_disk.data.id }`, "disk_attachment {\ndisk_id = zvirt_disk.data.id\nactive = false\n}"},
			{``, `keep_other_nics = true`},
			{``, `initialization { host_name = "web" }`, `initialization { dns_servers = ["2001:DB8::1"] }`},
		},
		growing: "disk_attachment {\nalias = \"boot\"\nsize = (9 + %d) * local.GiB\n}",
		reach:   24,
		meddling: []request{
			{"POST", "/stop", "<action/>"},
			{"POST", "/start", "<action/>"},
			{"PUT", "", "<vm><description>by hand</description></vm>"},
			{"PUT", "?next_run=true", "<vm><cpu><topology><cores>3</cores></topology></cpu></vm>"},
			{"POST", "/nics", "<nic><name>extra</name></nic>"},
		},
	},
	"zvirt_disk": {
		choices: [][]string{
			{`alias = "data"`, `alias = "Данные"`},
			{`storage_domain_id = local.data`, `storage_domain_id = local.data2`},
			{``, `description = ""`, `description = "<a> && b"`},
			{`format = "cow"`, "format = \"cow\"\nbackup = \"incremental\"", `format = "raw"`, "format = \"raw\"\nshareable = true"},
			{``, `wipe_after_delete = true`, `wipe_after_delete = false`},
		},
		growing: "size = %d * local.GiB",
		reach:   5,
		meddling: []request{
			{"PUT", "", "<disk><alias>renamed</alias></disk>"},
			{"PUT", "", "<disk><description>by hand</description></disk>"},
			{"DELETE", "", ""},
		},
	},
}

// bodies draws a sequence of configurations. Each keeps much of the one before, as edits do.
func (s space) bodies(n int) *rapid.Generator[[]string] {
	return rapid.Custom(func(t *rapid.T) (bodies []string) {
		parts, size := make([]string, len(s.choices)), 1
		for range n {
			for i, alternatives := range s.choices {
				if bodies == nil || rapid.Bool().Draw(t, "edit") {
					parts[i] = rapid.SampledFrom(alternatives).Draw(t, "part")
				}
			}
			size += rapid.IntRange(0, 1).Draw(t, "growth")
			bodies = append(bodies, strings.Join(append(slices.Clone(parts), fmt.Sprintf(s.growing, size)), "\n"))
		}
		return bodies
	})
}

func eachSeed(t *testing.T, test func(t *testing.T, typeName string, s space, seed int)) {
	t.Parallel()
	var all group
	for typeName, s := range spaces {
		count := *seeds
		if testing.Short() {
			count = 1
		}
		for seed := range count {
			all.run(t, fmt.Sprintf("%s seed %d", typeName, seed), func(t *testing.T) { test(t, typeName, s, seed) })
		}
	}
	all.Wait()
}

func TestRandomConfigurationsConform(t *testing.T) {
	eachSeed(t, func(t *testing.T, typeName string, s space, seed int) {
		w := newWorld(t, builtBinary, typeName, s.Case)
		for _, body := range s.bodies(3).Example(seed) {
			t.Log(strings.Join(strings.Fields(body), " "))
			w.conforms(body)
		}
		w.destroy()
	})
}

// move is one step of a walk: perhaps someone meddles, and then an edit is applied with a fault.
type move struct {
	meddling *request
	fault    fault
	request  int
	// pressesOn means that the next edit comes without an apply that puts things right.
	pressesOn bool
}

func (s space) moves(n int) *rapid.Generator[[]move] {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) move {
		return move{
			meddling: rapid.Ptr(rapid.SampledFrom(s.meddling), true).Draw(t, "meddling"),
			fault:    rapid.SampledFrom(instant).Draw(t, "fault"),
			request:  rapid.IntRange(1, s.reach).Draw(t, "request"), pressesOn: rapid.Bool().Draw(t, "presses on"),
		}
	}), n, n)
}

func TestRandomWalk(t *testing.T) {
	const length = 8
	var applies, strikes atomic.Int64
	eachSeed(t, func(t *testing.T, typeName string, s space, seed int) {
		w, bodies := newWorld(t, inProcess, typeName, s.Case), s.bodies(length).Example(seed)
		for i, m := range s.moves(length).Example(seed) {
			if r := m.meddling; r != nil && w.resource.Exists() {
				reply := w.Sim.Do(r.method, "/"+strings.TrimPrefix(typeName, "zvirt_")+"s/"+w.resource.ID()+r.path, r.body)
				t.Logf("by hand: %v: %d", *r, reply.Status) // a refusal, such as to start a running VM, is a move too
				w.Sim.WaitIdle()
			}
			t.Log(strings.Join(strings.Fields(bodies[i]), " "))
			config := w.config(bodies[i])
			plan := w.plan(config)
			if w.resource = plan.Prior; plan.Action == core.NoOp {
				continue
			}
			refreshed, struck := w.suffer(plan, config, blow{m.fault, m.request})
			if applies.Add(1); struck {
				strikes.Add(1)
			}
			if !m.pressesOn || i == length-1 {
				w.converge(refreshed, config)
			}
		}
		w.resource = w.refresh()
		w.destroy()
	})
	t.Logf("the fault struck in %d of %d applies", strikes.Load(), applies.Load())
	if 2*strikes.Load() < applies.Load() {
		t.Error("most applies met no fault")
	}
}
