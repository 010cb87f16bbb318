package compute

import (
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

func TestRecycleBinGivesBackTheSameObjects(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		name := strings.Repeat("я", 64)
		manifest := tf.DataDisk("data", `permanently = false`) +
			vmWith("web", "name = \""+name+"\"\npermanently = false\n"+tf.Block("disk_attachment", `disk_id = zvirt_disk.data.id`))
		w.Apply(manifest)
		vm, data, boot := w.ID("zvirt_vm.web"), w.ID("zvirt_disk.data"), w.Attr("zvirt_vm.web", "disks.boot.id")
		w.Must("destroy", "-auto-approve")
		if got := w.VM(vm); got.Status != "down" || !strings.Contains(got.Name, ".recycled.") ||
			!strings.HasPrefix(w.Disk(data).Alias, "data.recycled.") {
			t.Fatalf("the bin holds %s (%s) and %s", got.Name, got.Status, w.Disk(data).Alias)
		}

		w.Sim.SetGuest(name, engine.Guest{FailedBoots: 1})
		w.ApplyFails(manifest).Says("Recycled VM will be restored", "Recycled disk will be restored", "back in the recycle bin")
		if _, held := w.State()["zvirt_vm.web"]; held || !strings.Contains(w.VM(vm).Name, ".recycled.") {
			t.Fatalf("after a failed restore the VM is %s, and in state: %v", w.VM(vm).Name, held)
		}

		w.Apply(manifest)
		harness.Equal(t, "restored",
			[]string{
				w.ID("zvirt_vm.web"), w.ID("zvirt_disk.data"), w.Attr("zvirt_vm.web", "disks.boot.id"), w.VM(vm).Name, w.VM(vm).Status,
			},
			[]string{vm, data, boot, name, "up"})
		w.Apply(strings.ReplaceAll(manifest, "permanently = false", ""))
		w.Destroy()
	})
}

func TestReplacementHonoursPermanentlyAndLeavesItsPredecessorInTheBin(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.Apply(tf.DataDisk("data") + tf.LinuxVM("web"))
		first := []string{w.ID("zvirt_disk.data"), w.ID("zvirt_vm.web")}
		kept := tf.DataDisk("data", `permanently = false`) + tf.LinuxVM("web", `permanently = false`)
		w.Apply(kept, "-replace=zvirt_disk.data", "-replace=zvirt_vm.web").Omits("will be restored")
		if !strings.Contains(w.Disk(first[0]).Alias+w.VM(first[1]).Name, "recycled") ||
			w.ID("zvirt_disk.data") == first[0] || w.ID("zvirt_vm.web") == first[1] {
			t.Fatalf("the predecessors are %s and %s", w.Disk(first[0]).Alias, w.VM(first[1]).Name)
		}

		w.Apply(tf.DataDisk("data", `format = "raw"`) + tf.LinuxVM("web", `restore = false`, `clone = true`)).Omits("will be restored")
		harness.Equal(t, "VMs and disks: the first and the third of each", []int{len(w.Sim.VMs()), len(w.Sim.Disks())}, []int{2, 4})
	})
}

func TestRecycledCloneKeepsItsDiskWhenItsTemplateIsGone(t *testing.T) {
	w := harness.New(t)
	source := w.ByHand("POST", "/vms", `<vm><name>source</name><cluster id="`+ids.Cluster+`"/><template id="`+ids.Linux+`"/></vm>`)
	template := w.ByHand("POST", "/templates", `<template><name>short-lived</name><vm id="`+source+`"/></template>`)
	manifest := vmWith("web", "template_id = \""+template+"\"\nclone = true\npermanently = false\n"+tf.BootDisk(`size = 11 * local.GiB`))
	w.Apply(manifest)
	vm, boot := w.ID("zvirt_vm.web"), w.Attr("zvirt_vm.web", "disks.boot.id")
	w.Must("destroy", "-auto-approve")
	w.ByHand("DELETE", "/templates/"+template, "")

	w.Sim.SetGuest("web", engine.Guest{FailedBoots: 1})
	w.ApplyFails(manifest).Says("back in the recycle bin")
	w.Apply(strings.Replace(manifest, "clone = true", "clone = true\nmemory = 32 * local.GiB", 1))
	harness.Equal(t, "restored", []any{w.ID("zvirt_vm.web"), w.Disk(boot).VMIDs, w.VM(vm).MaximumMemory},
		[]any{vm, []string{vm}, 32 * harness.GiB})
}

func TestRecycledDisksOfOneAliasAreNeverMixedUp(t *testing.T) {
	w := harness.New(t)
	twins := func(description string) string {
		return tf.DataDisk("data", `count = 3`, `permanently = false`, "description = "+description)
	}
	ids := func() []string {
		return []string{w.ID("zvirt_disk.data[0]"), w.ID("zvirt_disk.data[1]"), w.ID("zvirt_disk.data[2]")}
	}
	w.Apply(twins(`"of node ${count.index}"`))
	before := ids()
	w.Must("destroy", "-auto-approve")
	w.PlanFails(twins(`"of a node"`)).Says("Several recycled disks match", before[0], "restore = false")
	w.Apply(twins(`"of node ${count.index}"`))
	harness.Equal(t, "restored", ids(), before)
}

func TestPlanSaysWhenPermanentlyCannotBeHonoured(t *testing.T) {
	w := harness.New(t)
	w.ApplyFails(tf.DataDisk("data") + tf.LinuxVM("web", `permanently = false`, tf.Block("disk_attachment", `alias = "missing"`)))
	w.Must("plan", "-destroy").Says("Not kept in the recycle bin")
	w.PlanFails(tf.Resource("terraform_data", "keep", `input = false`) +
		tf.DataDisk("data", `format = "raw"`, `permanently = terraform_data.keep.output`)).Says("Unknown permanently")
}
