package adoption

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

const adoptCreatesFirst = "lifecycle {\n  create_before_destroy = true\n}"

func TestNameConflictGivesTheImportBlock(t *testing.T) {
	w := harness.New(t)
	id := byhand.RunningVM(w, "web")
	untouched := w.Watch()
	manifest := tf.LinuxVM("web", tf.OneNIC, tf.Block("disk_attachment", `alias = "boot"`))
	refusal := w.ApplyFails(manifest).Says("already exists as " + id)
	harness.Equal(t, "resources in state", len(w.State()), 0)

	pasted := regexp.MustCompile(`(?s)import \{.*?\}`).FindString(refusal.Text)
	w.Apply(manifest + strings.Replace(pasted, "NAME", "web", 1)).Says("1 to import, 0 to add, 0 to change")
	untouched()
}

func TestAdoptionWritesNothingAndTheNextPlanShowsWhatDiffers(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		same := byhand.VM(w, "same", engine.IDs.Linux, "?clone=true", "<comment>by hand</comment>")
		byhand.Start(w, same) // one that has never run would be started
		w.ByHand("POST", "/vms/"+same+"/shutdown", "<action/>")
		other := byhand.RunningVM(w, "other")
		byhand.Disk(w, other, "logs")
		untouched := w.Watch()

		manifest := tf.AdoptExisting + tf.LinuxVM("same", tf.OneNIC) +
			tf.LinuxVM("other", tf.OneNIC, `cpu_cores = 2`, `description = "new"`)
		w.Write(manifest)
		w.Must("apply", "-auto-approve", "-json").
			Says("Existing VM will be adopted", "It matches the manifest", "It differs from the manifest in description and cpu_cores")
		harness.Equal(t, "ids", []string{w.ID("zvirt_vm.same"), w.ID("zvirt_vm.other")}, []string{same, other})
		untouched()

		w.Apply(manifest).Says("cpu_cores = 1 -> 2", "VM will be restarted", "0 to add, 1 to change, 0 to destroy")
		harness.Equal(t, "power", [][]engine.PowerKind{w.Power("same"), w.Power("other")}, [][]engine.PowerKind{nil, harness.OneRestart})
		harness.Equal(t, "comment", w.VM("same").Comment, "by hand")
		w.Must("destroy", "-auto-approve")
		harness.Equal(t, "what is left", []any{len(w.Sim.VMs()), len(w.Sim.Disks()), w.Disk("logs").Alias}, []any{0, 1, "logs"})
	})
}

func TestFailedAdoptionTaintsNothing(t *testing.T) {
	w := harness.New(t)
	byhand.VM(w, "windows", engine.IDs.Windows, "")
	byhand.VM(w, "blank", engine.IDs.Blank, "")
	byhand.RunningVM(w, "thin")
	unreadable := byhand.RunningVM(w, "unreadable")
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Path: "/vms/" + unreadable}, Refuse: simulator.EngineFault(400, "Cannot read it.")})
	untouched := w.Watch()

	output := w.ApplyFails(tf.AdoptExisting+tf.LinuxVM("windows")+tf.LinuxVM("blank")+
		tf.LinuxVM("thin", "clone = true")+tf.LinuxVM("unreadable")).
		Says("because it has another clone", "Cannot read it")
	harness.Equal(t, "refusals for the template", output.Count("because it has another template_id"), 2)
	harness.Equal(t, "resources in state", len(w.State()), 0)
	untouched()
}

func TestPredecessorIsNotAdoptedAndThenDestroyed(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		manifest := tf.LinuxVM("web", tf.OneNIC, adoptCreatesFirst)
		w.Apply(manifest)
		id := w.ID("zvirt_vm.web")
		untouched := w.Watch()

		w.ApplyFails(tf.AdoptExisting + strings.Replace(manifest, "local.linux", "local.windows", 1)).
			Says("because it has another template_id")
		for range 2 { // the second time, the predecessor is itself an adopted one
			w.Apply(tf.AdoptExisting+manifest, "-replace=zvirt_vm.web").Says("Adopted VM kept")
		}
		harness.Equal(t, "id", w.ID("zvirt_vm.web"), id)
		untouched()

		w.Apply(tf.AdoptExisting+tf.LinuxVM("web", tf.OneNIC), "-replace=zvirt_vm.web").Omits("adopted")
		if vms := w.Sim.VMs(); len(vms) != 1 || vms[0].ID == id {
			t.Errorf("destroying first did not replace the VM: %v", vms)
		}

		id = w.ID("zvirt_vm.web")
		w.Apply(manifest, "-replace=zvirt_vm.web").Omits("adopted")
		if vms := w.Sim.VMs(); len(vms) != 1 || vms[0].ID == id || vms[0].Name != "web" {
			t.Errorf("without adopt_existing, creating first did not replace the VM under its name: %v", vms)
		}
	})
}

func TestApplyThatStopsAfterAnAdoptionLosesNoVM(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		// The predecessor is deleted only after what depends on the VM, and that fails.
		dependent := tf.Resource("terraform_data", "dependent", `triggers_replace = zvirt_vm.web.id`,
			adoptCreatesFirst, tf.Block(`provisioner "local-exec"`, `command = "test ! -e fail"`))
		manifest := tf.AdoptExisting + tf.LinuxVM("web", tf.OneNIC, adoptCreatesFirst)
		w.Apply(manifest + dependent)
		id := w.ID("zvirt_vm.web")
		untouched := w.Watch()
		w.WriteFile("fail", "")
		w.ApplyFails(manifest+dependent, "-replace=zvirt_vm.web").Says("Existing VM adopted").Omits("Adopted VM kept")

		w.ApplyFails(manifest).Says("Object held twice", "state rm")
		w.Must("state", "rm", "zvirt_vm.web")
		w.Apply(manifest + tf.Import("zvirt_vm.web", id))
		untouched()
	})
}

func TestVMHeldByTwoResourcesOutlivesOneOfThem(t *testing.T) {
	w := harness.New(t)
	first := tf.AdoptExisting + tf.LinuxVM("web", tf.OneNIC)
	w.Apply(first)
	untouched := w.Watch()
	w.Apply(first + strings.Replace(tf.LinuxVM("web", tf.OneNIC), `"web"`, `"copy"`, 1)).Says("Existing VM adopted")
	w.ApplyFails(first).Says("Object held twice")
	untouched()
}

func TestAdoptedAttachmentDoesNotShieldOthersOfItsDisk(t *testing.T) {
	w := harness.New(t)
	attach := func(name, vmID string) string {
		return tf.Resource("zvirt_disk_attachment", name, fmt.Sprintf("vm_id = %q\ndisk_id = zvirt_disk.shared.id", vmID))
	}
	old, next := byhand.VM(w, "old", engine.IDs.Linux, ""), byhand.VM(w, "next", engine.IDs.Linux, "")
	shared := tf.AdoptExisting + tf.DataDisk("shared", `format = "raw"`, `shareable = true`)
	w.Apply(shared + attach("old", old))
	w.ByHand("POST", "/vms/"+next+"/diskattachments", byhand.AttachmentXML(w.ID("zvirt_disk.shared")))
	w.Apply(shared + attach("old", old) + attach("next", next)).Says("Existing disk attachment adopted")

	w.Apply(shared + attach("next", next))
	harness.Equal(t, "the disk's VMs", w.Disk("shared").VMIDs, []string{next})
	harness.Equal(t, "state", slices.Sorted(maps.Keys(w.State())), []string{"zvirt_disk.shared", "zvirt_disk_attachment.next"})
}
