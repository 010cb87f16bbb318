package live

import (
	"errors"
	"fmt"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
)

// ofRestoring are the actions and the data source that the tests of this file cover.
var ofRestoring = []string{"zvirt_vm_restore", "zvirt_recycle_bin", "zvirt_recycle_bin_purge"}

func actionBlock(kind, name string, lines ...string) string {
	return cases.Block(fmt.Sprintf("action %q %q", kind, name), cases.Block("config", lines...)) + "\n"
}

func (s *scenario) invoke(address string) harness.Output {
	s.Helper()
	output := s.Must("apply", "-auto-approve", "-invoke=action."+address)
	s.observe()
	return output
}

func (s *scenario) snapshots() (descriptions []string) {
	all, err := target.api.Get("/vms/" + s.ID(theVM) + "/snapshots")
	s.must(err)
	for _, snapshot := range all.Children {
		if snapshot.Get("snapshot_type") != "active" {
			descriptions = append(descriptions, snapshot.Get("description")+": "+snapshot.Get("snapshot_status"))
		}
	}
	return descriptions
}

func TestRestore(t *testing.T) {
	target.forAccounts(t, func(t *testing.T, as *account) {
		target.require(t, as, "Action: zvirt_vm_restore", needs{terraform: true})
		const ofVM, kept, erased = "vm_id = zvirt_vm.this.id", `"${local.prefix}kept"`, `"${local.prefix}erased"`
		s := target.begin(t, as, "Action", 1)
		actions := actionBlock("zvirt_vm_snapshot", "first", ofVM, `description = "first"`, "keep_last = 1") +
			actionBlock("zvirt_vm_snapshot", "later", ofVM, `description = "later"`) +
			actionBlock("zvirt_vm_restore", "this", ofVM, `snapshot_description = "first"`, "drop_later_snapshots = true",
				"keep_disks = ["+kept+"]", "erase_disks = ["+erased+"]")
		s.check("zvirt_vm_snapshot with keep_last", func() {
			s.apply(vmBlock(`description = "then"`) + actions)
			s.invoke("zvirt_vm_snapshot.first")
			s.invoke("zvirt_vm_snapshot.first").Says("keep_last deletes snapshot")
			harness.Equal(s.witness, "snapshots", s.snapshots(), []string{"first [terraform-keep-last]: ok"})
		})
		s.check("zvirt_vm_restore", func() {
			s.apply(vmBlock(`description = "now"`,
				"disk = { "+kept+" = { size = local.GiB }, "+erased+" = { size = local.GiB } }") + actions)
			keptID := s.seen[theVM].vm["disks/"+s.prefix+"kept/@id"]
			s.invoke("zvirt_vm_snapshot.later")
			s.Must("apply", "-auto-approve", "-invoke=action.zvirt_vm_restore.this")
			s.Must("apply", "-auto-approve", "-refresh-only")
			s.observe()
			s.vmShows(cases.Facts{"status": "up", "description": "then", "disks/${local.prefix}kept/@id": keptID,
				"disks/${local.prefix}erased/@id": ""})
			harness.Equal(s.witness, "snapshots", len(s.snapshots()), 1)
			s.apply(vmBlock(`description = "now"`, "disk = { "+kept+" = { size = local.GiB } }") + actions)
			s.destroy()
		})
	})
}

func TestRecycleBinIsListedAndEmptied(t *testing.T) {
	target.forAccounts(t, func(t *testing.T, as *account) {
		target.require(t, as, "Action: zvirt_recycle_bin_purge", needs{terraform: true})
		s := target.begin(t, as, "Action", 0)
		bin := cases.Block(`data "zvirt_recycle_bin" "this"`, `name_pattern = "${local.prefix}*"`) + "\n" +
			actionBlock("zvirt_recycle_bin_purge", "this", "ids = data.zvirt_recycle_bin.this.ids")
		s.check("zvirt_recycle_bin_purge", func() {
			s.apply(vmBlock(off, "permanently = false", `disk = { "${local.prefix}data" = { size = local.GiB } }`))
			paths := []string{"/vms/" + s.ID(theVM), "/disks/" + s.seen[theVM].vm["disks/"+s.prefix+"data/@id"]}
			s.apply(vmBlock(off, "permanently = false"))
			s.destroy()
			s.apply(bin)
			harness.Equal(s.witness, "in the bin", s.seen["data.zvirt_recycle_bin.this"].state["items.type"], "disk,vm")
			s.invoke("zvirt_recycle_bin_purge.this").Says("Data will be destroyed")
			for _, path := range paths {
				_, err := target.api.Get(path)
				harness.Equal(s.witness, path+" is gone", errors.Is(err, cases.ErrAbsent), true)
			}
		})
	})
}
