package compute

import (
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

func withDisks(entries string, lines ...string) string {
	return tf.LinuxVM("web", append(lines, "disk = {\n"+entries+"\n}")...)
}

const dataEntry = `data = { size = local.GiB }`

func TestDiskMapGrowsMovesAndPlugsWithoutARestart(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.Apply(withDisks(dataEntry))
		writes := w.Writes()
		harness.Equal(t, "the start is the last write", strings.HasSuffix(writes[len(writes)-1], "/start"), true)
		id := w.Disk("data").ID
		w.Forget()

		w.Apply(withDisks(`data = { size = 2 * local.GiB, storage_domain_id = local.data2 }
			"Журналы" = { size = local.GiB, format = "raw", sparse = false, storage_domain_id = local.block }`)).
			Says("~ size = 1073741824 -> 2147483648")
		data, logs := w.Disk("data"), w.Disk("Журналы")
		harness.Equal(t, "engine", []any{data.ID, data.Size, data.DomainID, logs.Format, logs.DomainID, w.VM("web").Attachments[2].Active},
			[]any{id, 2 * harness.GiB, ids.Data2, "raw", ids.Block, true})
		harness.Equal(t, "power", w.Power("web"), nil)
		w.Destroy()
	})
}

func TestRenamedDiskKeyLosesNoData(t *testing.T) {
	w := harness.New(t)
	w.Apply(withDisks(dataEntry))
	id := w.Disk("data").ID

	// Neither another VM nor a zvirt_disk of that alias takes it from the bin.
	others := tf.LinuxVM("db", "disk = { "+dataEntry+" }") + tf.DataDisk("data")
	w.Apply(withDisks(`daten = { size = local.GiB }`)).Says("Disk goes to the recycle bin", id)
	w.Apply(withDisks(`daten = { size = local.GiB }`) + others).Omits("will be restored")
	harness.Equal(t, "in the bin", []any{w.Disk(id).VMIDs, strings.Contains(w.Disk(id).Alias, ".recycled.")}, []any{[]string(nil), true})

	w.Apply(withDisks(dataEntry+"\n"+`daten = { size = local.GiB, on_removal = "delete" }`) + others).Says("Former disk will be restored")
	harness.Equal(t, "restored", []any{w.Attr("zvirt_vm.web", "disks.data.id"), w.Disk(id).Alias}, []any{id, "data"})
	w.Apply(withDisks(dataEntry)+others).Says("Data will be destroyed", `Disk "daten"`)
	w.Destroy()
}

func TestDiskDetachedByHandIsAttachedAgain(t *testing.T) {
	w := harness.New(t)
	w.Apply(withDisks(dataEntry))
	id := w.Disk("data").ID
	w.ByHand("DELETE", "/vms/"+w.VM("web").ID+"/diskattachments/"+id, "")
	w.Must("apply", "-auto-approve", "-refresh-only")
	w.Apply(withDisks(dataEntry)).Says("Former disk will be restored")
	harness.Equal(t, "disks", []any{len(w.Sim.Disks()), w.Disk(id).VMIDs}, []any{2, []string{w.VM("web").ID}})
	w.Destroy()
}

func TestMovingABlockIntoTheDiskMapWritesNothing(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.LinuxVM("web", tf.BootDisk(`size = 12 * local.GiB`)))
	w.Forget()
	w.Apply(withDisks(`boot = { size = 12 * local.GiB }`))
	w.Apply(tf.LinuxVM("web"))
	harness.Equal(t, "writes", w.Writes(), nil)
	w.Apply(withDisks(`boot = { size = 13 * local.GiB }`))
	harness.Equal(t, "writes of a growth", w.Writes(), []string{"PUT /disks/" + w.Attr("zvirt_vm.web", "disks.boot.id")})
}

func TestPlanRefusesWhatTheDiskMapCannotDo(t *testing.T) {
	w := harness.New(t)
	w.PlanFails(withDisks(`bot = {}`)).Says("A new disk needs a size", "correct the key")
	w.PlanFails(withDisks(`boot = { format = "raw" }`)).Says("Set clone = true")
	w.PlanFails(withDisks(`data = { size = local.GiB, bootable = true }`)).Says(`so is the template's disk "boot"`)
	w.PlanFails(withDisks(`boot = {}`, tf.BootDisk(""))).Says("One disk is named twice")

	w.Apply(withDisks(dataEntry))
	vm := w.VM("web").ID
	byhand.Disk(w, vm, "theirs")
	w.ByHand("POST", "/vms/"+vm+"/snapshots", "<snapshot><description>theirs</description></snapshot>")
	w.Forget()
	for entries, refusal := range map[string]string{
		`data = { size = local.GiB, format = "raw" }`:                                               "A disk keeps its format",
		`data = { size = local.GiB / 2 }`:                                                           "A disk cannot shrink",
		`data = { size = local.GiB, pass_discard = true }`:                                          `Set interface = "virtio_scsi"`,
		dataEntry + `, theirs = { size = local.GiB }`:                                               "Another disk has this alias",
		dataEntry + `, new = { size = local.GiB, format = "raw", storage_domain_id = local.block }`: "cannot hold a sparse",
		dataEntry + `, new = { size = local.GiB, disk_profile_id = ` + tf.MissingID + ` }`:          "Unsuitable disk profile",
		dataEntry + `, "two words" = { size = local.GiB }`:                                          "Invalid disk alias",
	} {
		w.PlanFails(withDisks(entries)).Says(refusal)
	}
	w.ApplyFails(withDisks("")).Says("A snapshot holds the disk", "nothing was changed")
	harness.Equal(t, "writes", w.Writes(), nil)
}

func TestRollbackKeepsTheDisksThatCameAndThatWereToGo(t *testing.T) {
	w := harness.New(t)
	w.Apply(withDisks(`data = { size = local.GiB, on_removal = "delete" }`))
	w.Sim.SetGuest("web", engine.Guest{FailedBoots: 1})
	edited := withDisks(`new = { size = local.GiB, interface = "sata" }`)
	w.ApplyFails(edited).Says("running again")
	active := map[string]bool{}
	for _, attached := range w.VM("web").Attachments {
		active[attached.Disk.Alias] = attached.Active
	}
	harness.Equal(t, "as it ran", active, map[string]bool{"boot": true, "data": true, "new": false})
	w.Apply(edited)
	harness.Equal(t, "disks", len(w.Sim.Disks()), 2)
	w.Destroy()
}

func TestDiskThatWentToAnotherVMIsNotSwappedForAnEmptyOne(t *testing.T) {
	w := harness.New(t)
	w.Apply(withDisks(dataEntry))
	id := w.Disk("data").ID
	w.ByHand("DELETE", "/vms/"+w.VM("web").ID+"/diskattachments/"+id, "")
	byhand.Attach(w, byhand.RunningVM(w, "rescue"), id)
	untouched := w.Watch()
	w.ApplyFails(withDisks(dataEntry)).Says("was detached by hand", "restore = false")
	untouched()
	w.Apply(withDisks(dataEntry, "restore = false"))
	harness.Equal(t, "a new disk", w.Attr("zvirt_vm.web", "disks.data.id") != id, true)
}

func TestRemovedKeyIsNotLostToAReplacementInTheSameEdit(t *testing.T) {
	w := harness.New(t)
	w.Apply(withDisks(dataEntry))
	w.PlanFails(tf.LinuxVM("web"), "-replace=zvirt_vm.web").Says("A removed disk would be destroyed")
	w.Plan(withDisks(dataEntry), "-replace=zvirt_vm.web").Says("1 to destroy")
}
