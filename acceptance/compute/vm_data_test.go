package compute

import (
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
)

func TestForeignDiskSurvivesReplaceAndDestroy(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		foreign := w.ByHand("POST", "/disks", byhand.DiskXML("boot")) // the alias of the VM's own disk
		w.Baseline()
		w.Apply(tf.LinuxVM("web"))
		byhand.Attach(w, "web", foreign)
		w.PlansNothing()
		w.Apply(tf.LinuxVM("web", `clone = true`)).Says("must be replaced", "detached and kept", foreign)
		harness.Equal(t, "after the replacement", []any{w.Disk(foreign).VMIDs, len(w.Sim.Disks())}, []any{[]string(nil), 2})

		w.Must("plan", "-destroy", "-out=saved.plan")
		byhand.Attach(w, "web", foreign) // after the plan, so that no state knows of it
		w.Must("apply", "saved.plan")
		w.Destroy()
	})
}

func TestImportedVMOwnsOnlyWhatItsTemplateGaveIt(t *testing.T) {
	w := harness.New(t)
	foreign := w.ByHand("POST", "/disks", byhand.DiskXML("database"))
	w.Baseline()
	w.ByHand("POST", "/vms?clone=true",
		`<vm><name>web</name><description>found</description><cluster id="`+ids.Cluster+`"/><template id="`+ids.Linux+`"/></vm>`)
	byhand.Attach(w, "web", foreign)
	w.Write(tf.LinuxVM("web", tf.OneNIC))
	w.Must("import", "zvirt_vm.web", "web")
	w.Forget()
	w.Apply(tf.LinuxVM("web", tf.OneNIC)).Says("Disk stays attached").Omits("must be replaced")
	harness.Equal(t, "writes for what a silent manifest leaves out", w.Writes(), nil)
	w.Destroy().Says(`"database" (` + foreign)
}

func TestVMIsNotStoppedWhenAForeignDiskCannotBeDetached(t *testing.T) {
	w := harness.New(t)
	foreign := w.ByHand("POST", "/disks", byhand.DiskXML("database"))
	w.Baseline()
	w.Apply(tf.LinuxVM("web", `permanently = false`))
	byhand.Attach(w, "web", foreign)
	w.ByHand("POST", "/vms/"+w.VM("web").ID+"/snapshots",
		"<snapshot><description>nightly</description><persist_memorystate>false</persist_memorystate></snapshot>")
	w.Forget()
	w.Fails("destroy", "-auto-approve").Says("The destroy will be refused", "left untouched", `Delete its snapshot "nightly" first`)
	harness.Equal(t, "writes", w.Writes(), nil)
	w.Apply(tf.LinuxVM("web")) // a VM that is deleted loses its snapshots anyway
	w.Destroy()
}

func TestDeleteProtectionStopsThePlan(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.Apply(tf.LinuxVM("web"))
		w.Must("plan", "-destroy", "-out=saved.plan")
		w.ByHand("PUT", "/vms/"+w.VM("web").ID, "<vm><delete_protected>true</delete_protected></vm>")
		w.Forget()
		const cure = "apply delete_protected = false"
		w.Fails("apply", "saved.plan").Says("Error Deleting VM", cure)
		w.Fails("plan", "-destroy").Says("VM is delete-protected", cure)
		w.Fails("plan", "-replace=zvirt_vm.web").Says("VM is delete-protected")
		w.PlanFails(tf.LinuxVM("web", `clone = true`, `delete_protected = false`)).Says("VM is delete-protected")
		w.PlanFails("").Says("VM is delete-protected")
		harness.Equal(t, "writes", w.Writes(), nil)

		w.Apply(tf.LinuxVM("web", `delete_protected = false`))
		w.Destroy()
	})
}

func TestNativeDiskThatTheEngineFailsToRemoveIsNotLeftBehind(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.LinuxVM("web"))
	failure := w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "DELETE", Path: "/vms/*"}, FailTask: true})
	w.Destroy()
	harness.Equal(t, "failed removals", failure.Hits(), 1)
}
