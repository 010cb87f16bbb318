package resilience

import (
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// refusedOnce runs a command that fails because the engine refuses such requests.
func refusedOnce(w *harness.Workspace, request simulator.Match, args ...string) {
	w.Sim.Inject(simulator.Fault{Match: request, Refuse: simulator.EngineFault(400, "Internal Engine Error")})
	w.Fails(args...)
	w.Sim.ClearFaults()
}

func TestRefusedReplacementDoesNotTurnDriftIntoAnEdit(t *testing.T) {
	deletingDisk := simulator.Match{Method: "DELETE", Path: "/disks/*"}
	for name, refuse := range map[string]func(*harness.Workspace){
		"replace": func(w *harness.Workspace) {
			refusedOnce(w, deletingDisk, "apply", "-auto-approve", "-replace=zvirt_disk.data")
		},
		"taint": func(w *harness.Workspace) {
			w.Must("taint", "zvirt_disk.data")
			refusedOnce(w, deletingDisk, "apply", "-auto-approve")
			w.Must("untaint", "zvirt_disk.data")
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := harness.New(t)
			manifest := tf.DataDisk("data", `format = "raw"`)
			given(w, manifest)
			id := w.Disk("data").ID
			w.ByHand("POST", "/disks/"+id+"/move", `<action><storage_domain id="`+engine.IDs.Block+`"/></action>`)
			given(w, manifest)
			refuse(w)
			w.Apply(manifest)
			harness.Equal(t, "the disk exists", hasDisk(w, id), true)
		})
	}
}

func TestEditedFormatStillReplacesAfterARefusal(t *testing.T) {
	w := harness.New(t)
	given(w, tf.DataDisk("data", `format = "raw"`))
	id := w.Disk("data").ID
	w.Write(tf.DataDisk("data", `format = "cow"`))
	refusedOnce(w, simulator.Match{Method: "DELETE", Path: "/disks/*"}, "apply", "-auto-approve")
	w.Apply(tf.DataDisk("data", `format = "cow"`))
	harness.Equal(t, "the old disk exists", hasDisk(w, id), false)
}

func TestVMIsAsWellKnownAfterARefusedReplacement(t *testing.T) {
	w := harness.New(t)
	const ignoring = "cpu_cores = 1\nlifecycle {\nignore_changes = [cpu_cores]\n}"
	before := tf.LinuxVM("web", ignoring, `description = "old"`)
	given(w, before)
	w.ByHand("PUT", "/vms/"+w.VM("web").ID+"?next_run=true", stagedCores)
	given(w, before)
	refusedOnce(w, shuttingDown, "apply", "-auto-approve", "-replace=zvirt_vm.web")

	w.Apply(tf.LinuxVM("web", ignoring))
	harness.Equal(t, "description", w.VM("web").Description, "")
	harness.Equal(t, "power", w.Power("web"), nil)
}

func TestPlanNamesWhatATaintedVMLoses(t *testing.T) {
	w := harness.New(t)
	given(w, tf.LinuxVM("web", `bios_type = "q35_ovmf"`, `tpm_enabled = true`))
	w.Must("taint", "zvirt_vm.web")
	w.Must("plan").Says("the keys in its TPM")
}

func TestReplacedTagIsNotPutOnAVMThatGivesItUp(t *testing.T) {
	w := harness.New(t)
	tag := tf.Resource("zvirt_tag", "a", `name = "a"`)
	given(w, tag+tf.LinuxVM("web", `tags = [zvirt_tag.a.name]`))
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "POST", Path: "/tags"}, Delay: 2 * time.Second})
	w.Write(tag + tf.LinuxVM("web", `tags = []`))
	w.Must("apply", "-auto-approve", "-replace=zvirt_tag.a")
	w.PlansNothing()
}
