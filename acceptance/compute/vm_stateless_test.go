package compute

import (
	"strings"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// statelessVM leaves "kiosk" running stateless, on an engine slow enough for an apply to run into its undo.
func statelessVM(w *harness.Workspace, others string, lines ...string) {
	w.Apply(others + tf.LinuxVM("kiosk", append(lines, `power_state = "down"`)...))
	w.ByHand("PUT", "/vms/"+w.VM("kiosk").ID, "<vm><stateless>true</stateless></vm>")
	w.Apply(others + tf.LinuxVM("kiosk", append(lines, `power_state = "up"`)...))
	w.Sim.SetOpTime(300 * time.Millisecond)
	w.Forget()
}

// cycle stops and starts the VM as a person would, which undoes whatever was changed while it ran.
func cycle(w *harness.Workspace, name string) {
	w.ByHand("POST", "/vms/"+w.VM(name).ID+"/shutdown", "<action/>")
	w.ByHand("POST", "/vms/"+w.VM(name).ID+"/start", "<action/>")
	w.Forget()
}

func TestStatelessVMIsChangedWhileDownAndKeepsItsDataDisk(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		statelessVM(w, tf.DataDisk("data"))
		diskID := w.Disk("data").ID
		lines := []string{
			`description = "hall"`, tf.OneNIC, tf.Block("disk_attachment", "disk_id = zvirt_disk.data.id"),
			tf.BootDisk("size = 12 * local.GiB"),
		}
		w.Apply(tf.DataDisk("data")+tf.LinuxVM("kiosk", lines...)).
			Says("will be restarted", "runs stateless", "discards what the guest has written")
		harness.Equal(t, "power", w.Power("kiosk"), harness.OneRestart)
		cycle(w, "kiosk")
		w.PlansNothing()

		w.Apply(tf.DataDisk("data") + tf.LinuxVM("kiosk", append(lines, `cpu_cores = 2`)...))
		vm := w.VM("kiosk")
		harness.Equal(t, "engine", []any{vm.Status, vm.Cores, vm.Description, w.Disk(diskID).VMIDs, w.Power("kiosk")},
			[]any{"up", int64(2), "hall", []string{vm.ID}, harness.OneRestart})
		w.Destroy().Omits("will be refused")
	})
}

func TestStatelessVMRefusesWhatItsShutdownWouldUndo(t *testing.T) {
	w := harness.New(t)
	attachment := tf.Resource("zvirt_disk_attachment", "data", "vm_id = zvirt_vm.kiosk.id", "disk_id = zvirt_disk.data.id")
	others := tf.DataDisk("data") + attachment
	statelessVM(w, others)
	for _, policy := range []string{"defer", "never"} {
		w.PlanFails(others + tf.LinuxVM("kiosk", `comment = "x"`, `restart_policy = "`+policy+`"`)).Says("would undo the change to comment")
	}
	w.PlanFails(others + tf.LinuxVM("kiosk", `high_availability = true`)).Says("starts no stateless VM that is highly available")
	w.PlanFails(tf.DataDisk("data", `description = "x"`) + attachment + tf.LinuxVM("kiosk")).Says("would undo this change to disk")
	w.PlanFails(tf.DataDisk("data") + tf.LinuxVM("kiosk")).Says("stays attached as it was at the start")
	snapshot := tf.Resource("zvirt_snapshot", "s", "vm_id = zvirt_vm.kiosk.id", `description = "s"`)
	w.PlanFails(others + tf.LinuxVM("kiosk", `cpu_cores = 2`) + snapshot).Says("takes no snapshot")
	unplugged := strings.Replace(others, "vm_id =", "active = false\nvm_id =", 1)
	w.PlanFails(unplugged + tf.LinuxVM("kiosk", `cpu_cores = 2`)).Says("stays attached as it was at the start")
	harness.Equal(t, "writes", w.Writes(), nil)

	w.Apply(others + tf.LinuxVM("kiosk", tf.Block("initialization", `host_name = "kept"`))).Omits("will be restarted")
	w.Apply(others + tf.LinuxVM("kiosk", `comment = "x"`, `power_state = "down"`) + snapshot)
	harness.Equal(t, "stopped", []any{w.VM("kiosk").Comment, w.VM("kiosk").Snapshots}, []any{"x", []string{"s"}})
}

func TestRestartOfAStatelessVMKeepsWhatOthersDidToIt(t *testing.T) {
	w := harness.New(t)
	statelessVM(w, "")
	id, late := w.VM("kiosk").ID, w.ByHand("POST", "/disks", byhand.DiskXML("late"))
	w.ByHand("POST", "/vms/"+id+"/diskattachments", byhand.AttachmentXML(late))
	w.ByHand("PUT", "/vms/"+id, "<vm><description>by hand</description></vm>")
	w.Apply(tf.LinuxVM("kiosk", `io_threads = 2`))
	harness.Equal(t, "engine", []any{w.VM(id).IOThreads, w.VM(id).Description, w.Disk(late).VMIDs},
		[]any{int64(2), "by hand", []string{id}})
	w.Apply(tf.LinuxVM("kiosk", `power_state = "down"`)).Says("the engine detaches it at the shutdown")
	harness.Equal(t, "users of the disk", w.Disk(late).VMIDs, nil)
}

func TestStatelessVMGetsItsOldSettingsAndNICsBackAfterAFailure(t *testing.T) {
	w := harness.New(t)
	statelessVM(w, "")
	w.ByHand("POST", "/vms/"+w.VM("kiosk").ID+"/nics", `<nic><name>nic1</name><vnic_profile id="`+ids.VNICProfile+`"/></nic>`)
	w.Apply(tf.LinuxVM("kiosk", tf.OneNIC, `wait_for_ip = "ipv4"`))
	mac, edited := w.VM("kiosk").NICs[0].MAC, tf.LinuxVM("kiosk", tf.OneNIC, `cpu_cores = 2`)
	expectOld := func() {
		vm := w.VM("kiosk")
		harness.Equal(t, "engine", []any{vm.Status, vm.Cores, len(vm.NICs) == 1 && vm.NICs[0].MAC == mac}, []any{"up", int64(1), true})
	}
	w.Sim.Inject(simulator.Fault{
		Match: simulator.Match{Method: "PUT", Path: "/vms/*"}, Times: 1, Refuse: simulator.EngineFault(400, "No."),
	})
	w.ApplyFails(edited).Says("running again")
	expectOld()
	w.Sim.SetGuest("kiosk", failsWithTwoCores)
	w.ApplyFails(edited).Says("did not boot", "running again")
	expectOld()
}

func TestStatelessStartMayTakeLongerThanAFailedBoot(t *testing.T) {
	w := harness.New(t)
	statelessVM(w, "")
	w.Apply(tf.LinuxVM("kiosk", `power_state = "down"`))
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "POST", Path: "/vms/*/start"}, Times: 1,
		Before: func(simulator.Request) { w.Sim.SetOpTime(12 * time.Second) },
		After:  func(simulator.Request) { w.Sim.SetOpTime(time.Millisecond) }})
	w.Apply(tf.LinuxVM("kiosk", `power_state = "up"`))
	harness.Equal(t, "status", w.VM("kiosk").Status, "up")
}

func TestUndoThatTheEngineSkippedIsAskedFor(t *testing.T) {
	w := harness.New(t)
	statelessVM(w, "", `high_availability = false`)
	path := "/vms/" + w.VM("kiosk").ID
	w.Sim.Freeze()
	w.Sim.Do("POST", path+"/shutdown", "<action/>")
	w.Sim.Step()
	// A lease holds the VM's lock just when the undo is due.
	w.Sim.Do("PUT", path, `<vm><high_availability><enabled>true</enabled></high_availability><lease><storage_domain id="`+
		ids.Data+`"/></lease></vm>`)
	w.Sim.Thaw()
	w.Sim.WaitIdle()
	w.ByHand("PUT", path, "<vm><high_availability><enabled>false</enabled></high_availability></vm>")
	w.Forget()
	harness.Equal(t, "snapshots left", len(w.VM("kiosk").Snapshots), 1)

	w.Apply(tf.LinuxVM("kiosk", `high_availability = false`, `cpu_cores = 2`, `power_state = "up"`))
	vm := w.VM("kiosk")
	harness.Equal(t, "engine", []any{vm.Status, vm.Cores, w.Power("kiosk")}, []any{"up", int64(2), []engine.PowerKind{engine.Start}})
}

func TestVMFromAStatelessTemplateKeepsItsProtection(t *testing.T) {
	w := harness.New(t)
	w.ByHand("PUT", "/templates/"+ids.Linux, "<template><stateless>true</stateless></template>")
	w.Apply(tf.LinuxVM("kiosk", `delete_protected = true`))
	cycle(w, "kiosk")
	harness.Equal(t, "protected", w.VM("kiosk").DeleteProtected, true)
}
