package compute

import (
	"slices"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

var failsWithTwoCores = engine.Guest{FailsToBootIf: func(s engine.Settings) bool { return s.Cores == 2 }}

func TestVMThatDoesNotBootGetsItsOldSettingsBack(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		kept := tf.Block("initialization", `user_name = "deploy"`, `password = "kept"`)
		w.Apply(tf.LinuxVM("web", kept, `cpu_cores = 1`))
		w.Sim.SetGuest("web", failsWithTwoCores)
		edited := tf.LinuxVM("web", kept, `cpu_cores = 2`, `serial_console = true`, tf.BootDisk(`interface = "virtio"`))
		w.ApplyFails(edited).Says("did not boot", "old settings were put back", "running again")

		vm := w.VM("web")
		harness.Equal(t, "engine",
			[]any{vm.Status, vm.Cores, vm.SerialConsole, vm.Attachments[0].Interface, vm.Initialization.Password, vm.NextRun == nil},
			[]any{"up", int64(1), false, "virtio_scsi", "kept", true})
		harness.Equal(t, "state",
			[]string{w.Attr("zvirt_vm.web", "cpu_cores"), w.Attr("zvirt_vm.web", "status"), w.Attr("zvirt_vm.web", "serial_console")},
			[]string{"1", "up", "null"})
		w.Write(tf.LinuxVM("web", kept, `cpu_cores = 1`))
		w.PlansNothing()
	})
}

func TestFailedClusterChangeIsUndoneWithItsPlacement(t *testing.T) {
	w := harness.New(t)
	changeFixtures(w)
	w.Apply(vmWith("web", "placement_policy_host_ids = [local.host1]\naffinity_group_ids = [local.group]"))
	w.Sim.SetGuest("web", engine.Guest{FailedBoots: 1})
	moved := vmWith("web", "cluster_id = local.secondary\nplacement_policy_host_ids = [local.host3]")
	w.ApplyFails(moved).Says("running again")
	vm := w.VM("web")
	harness.Equal(t, "put back", []any{vm.Status, vm.ClusterID, vm.HostIDs, len(vm.AffinityGroupIDs)},
		[]any{"up", ids.Cluster, []string{ids.Host1}, 1})
	w.Apply(moved)
	harness.Equal(t, "moved", w.VM("web").HostIDs, []string{ids.SecondaryHost})
}

func TestGuestThatIgnoresShutdownKeepsRunningUnlessForced(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.LinuxVM("web"))
	w.Sim.SetGuest("web", engine.Guest{IgnoresShutdown: true})
	w.Forget()
	w.ApplyFails(tf.LinuxVM("web", `cpu_cores = 2`, `shutdown_timeout = "500ms"`)).
		Says("did not shut down within 500ms", "force_stop = true", "taken back")
	vm := w.VM("web")
	harness.Equal(t, "untouched", []any{vm.Status, vm.NextRun.Cores, w.Attr("zvirt_vm.web", "cpu_cores"), w.Power("web")},
		[]any{"up", int64(1), "1", []engine.PowerKind{engine.Shutdown}})
	w.Fails("destroy", "-auto-approve").Says("did not shut down")

	w.Forget()
	w.Apply(tf.LinuxVM("web", `cpu_cores = 2`, `shutdown_timeout = "500ms"`, `force_stop = true`)).Says("its power was cut")
	harness.Equal(t, "forced", []any{w.VM("web").Cores, w.Power("web")},
		[]any{int64(2), []engine.PowerKind{engine.Shutdown, engine.HardStop, engine.Start}})
}

func TestStalePlanCannotStopAVM(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.Apply(tf.LinuxVM("web", `power_state = "down"`) + tf.LinuxVM("idle", `power_state = "down"`))
		edited := tf.LinuxVM("web", `cpu_cores = 2`) + tf.LinuxVM("idle", `power_state = "down"`, `comment = "x"`)
		w.Plan(edited, "-out=saved.plan").Omits("will be restarted")
		w.ByHand("POST", "/vms/"+w.VM("web").ID+"/start", "<action/>")
		w.ByHand("POST", "/vms/"+w.VM("idle").ID+"/start", "<action/>")
		w.Forget()
		w.Fails("apply", "saved.plan").Says("a restart that the plan did not announce", "Plan again")
		harness.Equal(t, "stale plan", []any{w.Sim.PowerHistory(), w.VM("web").NextRun == nil}, []any{[]engine.PowerEvent(nil), true})

		w.Plan(edited, "-out=saved.plan").Says("will be restarted")
		w.Must("apply", "saved.plan")
		w.PlansNothing()
		harness.Equal(t, "fresh plan", w.Power("web"), harness.OneRestart)
	})
}

func TestHotPlugWithoutEffectIsStagedAndReported(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.LinuxVM("web"))
	w.Sim.SetGuest("web", engine.Guest{IgnoresHotPlug: true})
	w.Forget()
	w.Apply(tf.LinuxVM("web", `memory = 2 * local.GiB`, `cpu_sockets = 2`)).
		Says("could not take the new memory and cpu_sockets").Omits("will be restarted")
	vm := w.VM("web")
	harness.Equal(t, "staged", []any{vm.Memory, vm.NextRun.Memory, vm.NextRun.Sockets, w.Power("web")},
		[]any{harness.GiB, 2 * harness.GiB, int64(2), []engine.PowerKind(nil)})
	harness.Equal(t, "pending", w.Attr("zvirt_vm.web", "restart_pending"), `["cpu_sockets","memory"]`)

	w.ByHand("POST", "/vms/"+vm.ID+"/reboot", "<action/>")
	w.Must("apply", "-auto-approve", "-refresh-only")
	harness.Equal(t, "pending after a reboot", w.Attr("zvirt_vm.web", "restart_pending"), `[]`)
}

func TestDeferredChangesSurviveLiveOnesAndCanBeRevertedOrApplied(t *testing.T) {
	w := harness.New(t)
	changeFixtures(w)
	deferred := func(lines ...string) string { return tf.LinuxVM("web", append(lines, `restart_policy = "defer"`)...) }
	w.Apply(deferred())
	w.Forget()
	staged := []string{`memory = 8 * local.GiB`, `serial_console = true`}
	w.Apply(deferred(append(staged, `cpu_cores = 2`)...)).Says("waits for the next boot")
	w.Apply(deferred(append(staged, `cpu_cores = 1`, `cpu_sockets = 2`, `comment = "live"`, `cdrom_id = local.iso`)...)).
		Omits("waits for the next boot")

	vm := w.VM("web")
	harness.Equal(t, "running", []any{vm.Memory, vm.Sockets, vm.Comment, vm.CDROM != ""}, []any{harness.GiB, int64(2), "live", true})
	harness.Equal(t, "staged", []any{vm.NextRun.Memory, vm.NextRun.Cores, vm.NextRun.Sockets, vm.NextRun.SerialConsole},
		[]any{8 * harness.GiB, int64(1), int64(2), true})
	harness.Equal(t, "pending", w.Attr("zvirt_vm.web", "restart_pending"), `["maximum_memory","memory","serial_console"]`)

	// Someone else's staged change is drift, and undoing it needs no restart.
	w.ByHand("PUT", "/vms/"+vm.ID+"?next_run=true",
		"<vm><cpu><topology><cores>4</cores></topology></cpu><console><enabled>true</enabled></console></vm>")
	w.Apply(deferred(append(staged, `cpu_cores = 1`)...)).Says("cpu_cores = 4 -> 1").Omits("waits for the next boot")
	harness.Equal(t, "power so far", w.Power("web"), nil)

	w.Apply(tf.LinuxVM("web", staged...)).Says("will be restarted", "memory and serial_console")
	vm = w.VM("web")
	harness.Equal(t, "applied", []any{vm.Memory, vm.Cores, vm.SerialConsole, w.Power("web")},
		[]any{8 * harness.GiB, int64(1), true, harness.OneRestart})
}

func TestLeaseIsWrittenBeforeTheStart(t *testing.T) {
	w := harness.New(t)
	w.Sim.SetOpTime(300 * time.Millisecond)
	w.Apply(tf.LinuxVM("web", leased))
	w.Forget()
	w.Apply(tf.LinuxVM("web", leased+"2", `cpu_cores = 2`))
	vm := w.VM("web")
	harness.Equal(t, "moved in the restart", []any{vm.Status, vm.LeaseDomainID, vm.ResumeBehaviour, w.Power("web")},
		[]any{"up", ids.Data2, "kill", harness.OneRestart})
}

func TestUnknownValueIsAnnouncedAsAPossibleRestart(t *testing.T) {
	w := harness.New(t)
	disk := w.ByHand("POST", "/disks", byhand.DiskXML("data"))
	w.Apply(tf.LinuxVM("hot") + tf.LinuxVM("cold") + tf.LinuxVM("bus", tf.Block("disk_attachment", `disk_id = "`+disk+`"`)))
	w.Forget()
	w.Apply(tf.Resource("terraform_data", "two", `input = 2`) + tf.Resource("terraform_data", "disk", `input = "`+disk+`"`) +
		tf.LinuxVM("bus", tf.Block("disk_attachment", `disk_id = terraform_data.disk.output`, `interface = "virtio_scsi"`)) +
		tf.LinuxVM("hot", `memory = terraform_data.two.output * local.GiB`) + tf.LinuxVM("cold", `cpu_cores = terraform_data.two.output`)).
		Says("not known yet")
	harness.Equal(t, "power", [][]engine.PowerKind{w.Power("hot"), w.Power("cold"), w.Power("bus")},
		[][]engine.PowerKind{nil, harness.OneRestart, harness.OneRestart})
}

func TestDisksLeaveOnlyAStoppedGuestAndComeBackIfItDoesNotBoot(t *testing.T) {
	w := harness.New(t)
	manifest := func(disk string, lines ...string) string {
		return tf.DataDisk("a") + tf.DataDisk("b") +
			tf.LinuxVM("web", append(lines, tf.Block("disk_attachment", "disk_id = zvirt_disk."+disk+".id"))...)
	}
	w.Apply(manifest("a"))
	w.Sim.SetGuest("web", failsWithTwoCores)
	var statuses []string
	w.Sim.Inject(simulator.Fault{
		Match:  simulator.Match{Method: "DELETE", Path: "/vms/*/diskattachments/*"},
		Before: func(simulator.Request) { statuses = append(statuses, w.VM("web").Status) },
	})
	w.ApplyFails(manifest("b", `cpu_cores = 2`)).Says("old settings were put back")
	harness.Equal(t, "status at each detachment", slices.Compact(statuses), []string{"down"})
	harness.Equal(t, "users of the disks", []int{len(w.Disk("a").VMIDs), len(w.Disk("b").VMIDs)}, []int{1, 0})
	w.Write(manifest("a"))
	w.PlansNothing()
}

func TestTimeoutDuringTheShutdownDoesNotLeaveTheVMOff(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.LinuxVM("web"))
	w.Sim.SetGuest("web", engine.Guest{ShutdownDelay: 5 * harness.Slowdown * time.Second})
	w.ApplyFails(tf.LinuxVM("web", `cpu_cores = 2`, tf.Timeout("update", harness.Seconds(4)))).Says("timed out")
	w.Sim.WaitIdle()
	harness.Equal(t, "engine", []any{w.VM("web").Status, w.VM("web").Cores}, []any{"up", int64(1)})
}
