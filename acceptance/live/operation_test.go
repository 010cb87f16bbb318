package live

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
)

// action is invoked on zvirt_vm.this, which runs. check gets the VM as it was before.
type action struct {
	kind, config string
	needs        needs
	check        func(s *scenario, before cases.View)
}

var actions = []action{
	{"zvirt_vm_snapshot", `description = "до обновления"`, needs{}, func(s *scenario, _ cases.View) {
		harness.Equal(s.witness, "snapshots", s.snapshots(), []string{"до обновления: ok"})
	}},
	{"zvirt_vm_migrate", "", needs{variables: []variable{migration}, administrator: true},
		func(s *scenario, before cases.View) {
			harness.Equal(s.witness, "on another host", s.seen[theVM].vm["host/@id"] != before["host/@id"], true)
		}},
	// A reboot leaves no trace in the VM, unless it has a change to apply.
	{"zvirt_vm_reboot", "", needs{}, func(s *scenario, before cases.View) {
		harness.Equal(s.witness, "cores before and after",
			[]string{before["cpu/topology/cores"], s.seen[theVM].vm["cpu/topology/cores"]}, []string{"1", "2"})
	}},
}

func TestActions(t *testing.T) {
	target.forAccounts(t, func(t *testing.T, as *account) {
		allowed := slices.DeleteFunc(slices.Clone(actions), func(a action) bool {
			a.needs.terraform = true
			return !target.allows(as, "Action: "+a.kind, a.needs)
		})
		if len(allowed) == 0 {
			t.SkipNow()
		}
		s := target.begin(t, as, "Action", 1)
		manifest := vmBlock("cpu_cores = 2", `restart_policy = "defer"`)
		for _, a := range allowed {
			manifest += actionBlock(a.kind, "this", "vm_id = zvirt_vm.this.id", a.config)
		}
		s.check("a VM with a deferred change", func() {
			if guestAgent.isOn() { // a guest that still boots would miss the reboot
				s.apply(vmBlock(`wait_for_ip = "any"`))
			} else {
				s.apply(vmBlock())
			}
			s.apply(manifest)
		})
		for _, a := range allowed {
			s.check(a.kind, func() {
				before := s.seen[theVM].vm
				s.invoke(a.kind + ".this")
				s.vmShows(cases.Facts{"status": "up"})
				a.check(s, before)
				s.PlansNothing()
			})
		}
	})
}

// lists pairs each list with the resource that it must find, and no other, by the scenario's prefix.
var lists = map[string]string{"zvirt_vm": theVM, "zvirt_disk": theDisk}

func TestLists(t *testing.T) {
	target.forAccounts(t, func(t *testing.T, as *account) {
		allowed := slices.DeleteFunc(slices.Sorted(maps.Keys(lists)), func(kind string) bool {
			return !target.allows(as, "List: "+kind, needs{terraform: true})
		})
		if len(allowed) == 0 {
			t.SkipNow()
		}
		s := target.begin(t, as, "List", 0)
		s.check("a VM and a disk to find", func() { s.apply(vmBlock(off, fragileGuest) + diskBlock(1)) })
		for _, kind := range allowed {
			s.check(kind, func() {
				other := s.elsewhere()
				other.WriteFile("all.tfquery.hcl", cases.Block(fmt.Sprintf("list %q %q", kind, "all"), "provider = zvirt",
					cases.Block("config", fmt.Sprintf("name_pattern = %q", s.prefix+"*"))))
				other.Must("query", "-generate-config-out=generated.tf")
				other.Must("apply", "-auto-approve").Says("1 imported, 0 added, 0 changed, 0 destroyed")
				other.PlansNothing()
				for address := range other.State() {
					harness.Equal(s.witness, strings.TrimPrefix(kind, "zvirt_"), other.ID(address), s.ID(lists[kind]))
				}
			})
		}
	})
}
