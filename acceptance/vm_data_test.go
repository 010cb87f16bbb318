package acceptance

import (
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

func attachByHand(w *harness.Workspace, vm, diskID string) {
	w.ByHand("POST", "/vms/"+w.VM(vm).ID+"/diskattachments", attachmentXML(diskID))
}

func TestForeignDiskSurvivesReplaceAndDestroy(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		foreign := w.ByHand("POST", "/disks", diskXML("boot")) // the alias of the VM's own disk
		w.Baseline()
		w.Apply(linuxVM("web"))
		attachByHand(w, "web", foreign)
		w.PlansNothing()
		w.Apply(linuxVM("web", `clone = true`)).Says("must be replaced", "detached and kept", foreign)
		harness.Equal(t, "after the replacement", []any{w.Disk(foreign).VMIDs, len(w.Sim.Disks())}, []any{[]string(nil), 2})

		w.Must("plan", "-destroy", "-out=saved.plan")
		attachByHand(w, "web", foreign) // after the plan, so that no state knows of it
		w.Must("apply", "saved.plan")
		w.Destroy()
	})
}

func TestImportedVMOwnsOnlyWhatItsTemplateGaveIt(t *testing.T) {
	w := harness.New(t)
	foreign := w.ByHand("POST", "/disks", diskXML("database"))
	w.Baseline()
	w.ByHand("POST", "/vms?clone=true", `<vm><name>web</name><description>found</description><cluster id="`+ids.Cluster+`"/><template id="`+ids.Linux+`"/></vm>`)
	attachByHand(w, "web", foreign)
	w.Write(linuxVM("web", oneNIC))
	w.Must("import", "zvirt_vm.web", "web")
	w.Forget()
	w.Apply(linuxVM("web", oneNIC)).Says("Disk stays attached").Omits("must be replaced")
	harness.Equal(t, "writes for what a silent manifest leaves out", w.Writes(), nil)
	w.Destroy().Says(`"database" (` + foreign)
}

func TestVMIsNotStoppedWhenAForeignDiskCannotBeDetached(t *testing.T) {
	w := harness.New(t)
	foreign := w.ByHand("POST", "/disks", diskXML("database"))
	w.Baseline()
	w.Apply(linuxVM("web"))
	attachByHand(w, "web", foreign)
	snapshots := "/vms/" + w.VM("web").ID + "/snapshots"
	snapshot := w.ByHand("POST", snapshots, "<snapshot><description>nightly</description><persist_memorystate>false</persist_memorystate></snapshot>")
	w.Forget()
	w.Fails("destroy", "-auto-approve").Says("The destroy will be refused", "left untouched", "Delete the VM's snapshots")
	harness.Equal(t, "writes", w.Writes(), nil)
	w.ByHand("DELETE", snapshots+"/"+snapshot, "")
	w.Destroy()
}

func TestDeleteProtectionStopsThePlan(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.Apply(linuxVM("web"))
		w.Must("plan", "-destroy", "-out=saved.plan")
		w.ByHand("PUT", "/vms/"+w.VM("web").ID, "<vm><delete_protected>true</delete_protected></vm>")
		w.Forget()
		const cure = "apply delete_protected = false"
		w.Fails("apply", "saved.plan").Says("Error Deleting VM", cure)
		w.Fails("plan", "-destroy").Says("VM is delete-protected", cure)
		w.Fails("plan", "-replace=zvirt_vm.web").Says("VM is delete-protected")
		w.PlanFails(linuxVM("web", `clone = true`, `delete_protected = false`)).Says("VM is delete-protected")
		w.PlanFails("").Says("VM is delete-protected")
		harness.Equal(t, "writes", w.Writes(), nil)

		w.Apply(linuxVM("web", `delete_protected = false`))
		w.Destroy()
	})
}

func TestRecycleBinGivesBackTheSameObjects(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		name := strings.Repeat("я", 64)
		manifest := dataDisk("data", `permanently = false`) +
			vmWith("web", "name = \""+name+"\"\npermanently = false\n"+block("disk_attachment", `disk_id = zvirt_disk.data.id`))
		w.Apply(manifest)
		vm, data, boot := w.ID("zvirt_vm.web"), w.ID("zvirt_disk.data"), w.Attr("zvirt_vm.web", "disks.boot.id")
		w.Must("destroy", "-auto-approve")
		if got := w.VM(vm); got.Status != "down" || !strings.Contains(got.Name, ".recycled.") || !strings.HasPrefix(w.Disk(data).Alias, "data.recycled.") {
			t.Fatalf("the bin holds %s (%s) and %s", got.Name, got.Status, w.Disk(data).Alias)
		}

		w.Sim.SetGuest(name, engine.Guest{FailedBoots: 1})
		w.ApplyFails(manifest).Says("Recycled VM will be restored", "Recycled disk will be restored", "back in the recycle bin")
		if _, held := w.State()["zvirt_vm.web"]; held || !strings.Contains(w.VM(vm).Name, ".recycled.") {
			t.Fatalf("after a failed restore the VM is %s, and in state: %v", w.VM(vm).Name, held)
		}

		w.Apply(manifest)
		harness.Equal(t, "restored", []string{w.ID("zvirt_vm.web"), w.ID("zvirt_disk.data"), w.Attr("zvirt_vm.web", "disks.boot.id"), w.VM(vm).Name, w.VM(vm).Status},
			[]string{vm, data, boot, name, "up"})
		w.Apply(strings.ReplaceAll(manifest, "permanently = false", ""))
		w.Destroy()
	})
}

func TestReplacementHonoursPermanentlyAndLeavesItsPredecessorInTheBin(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.Apply(dataDisk("data") + linuxVM("web"))
		first := []string{w.ID("zvirt_disk.data"), w.ID("zvirt_vm.web")}
		kept := dataDisk("data", `permanently = false`) + linuxVM("web", `permanently = false`)
		w.Apply(kept, "-replace=zvirt_disk.data", "-replace=zvirt_vm.web").Omits("will be restored")
		if !strings.Contains(w.Disk(first[0]).Alias+w.VM(first[1]).Name, "recycled") || w.ID("zvirt_disk.data") == first[0] || w.ID("zvirt_vm.web") == first[1] {
			t.Fatalf("the predecessors are %s and %s", w.Disk(first[0]).Alias, w.VM(first[1]).Name)
		}

		w.Apply(dataDisk("data", `format = "raw"`) + linuxVM("web", `restore = false`, `clone = true`)).Omits("will be restored")
		harness.Equal(t, "VMs and disks: the first and the third of each", []int{len(w.Sim.VMs()), len(w.Sim.Disks())}, []int{2, 4})
	})
}

func TestNativeDiskThatTheEngineFailsToRemoveIsNotLeftBehind(t *testing.T) {
	w := harness.New(t)
	w.Apply(linuxVM("web"))
	failure := w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "DELETE", Path: "/vms/*"}, FailTask: true})
	w.Destroy()
	harness.Equal(t, "failed removals", failure.Hits(), 1)
}

func TestRecycledCloneKeepsItsDiskWhenItsTemplateIsGone(t *testing.T) {
	w := harness.New(t)
	source := w.ByHand("POST", "/vms", `<vm><name>source</name><cluster id="`+ids.Cluster+`"/><template id="`+ids.Linux+`"/></vm>`)
	template := w.ByHand("POST", "/templates", `<template><name>short-lived</name><vm id="`+source+`"/></template>`)
	manifest := vmWith("web", "template_id = \""+template+"\"\nclone = true\npermanently = false\n"+bootDisk(`size = 11 * local.GiB`))
	w.Apply(manifest)
	vm, boot := w.ID("zvirt_vm.web"), w.Attr("zvirt_vm.web", "disks.boot.id")
	w.Must("destroy", "-auto-approve")
	w.ByHand("DELETE", "/templates/"+template, "")

	w.Sim.SetGuest("web", engine.Guest{FailedBoots: 1})
	w.ApplyFails(manifest).Says("back in the recycle bin")
	w.Apply(manifest)
	harness.Equal(t, "restored", []any{w.ID("zvirt_vm.web"), w.Disk(boot).VMIDs}, []any{vm, []string{vm}})
}
