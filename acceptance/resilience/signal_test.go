//go:build unix

package resilience

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// interrupt applies a manifest, and signals the CLI's whole process group once the engine has
// executed a request. Time stands still in the engine from that request until the CLI has ended.
func interrupt(t *testing.T, w *harness.Workspace, manifest string, at simulator.Match, signal syscall.Signal) string {
	t.Helper()
	w.Write(manifest)
	reached := make(chan struct{})
	w.Sim.Inject(simulator.Fault{
		Match: at, Times: 1, Before: func(simulator.Request) { w.Sim.Freeze() }, After: func(simulator.Request) { close(reached) },
	})
	var output strings.Builder
	command := w.Command("apply", "-auto-approve")
	command.Stdout, command.Stderr, command.SysProcAttr = &output, &output, &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	select {
	case <-reached:
	case err := <-ended:
		t.Fatalf("the apply ended before the signal: %v\n%s", err, &output)
	}
	if err := syscall.Kill(-command.Process.Pid, signal); err != nil {
		t.Fatal(err)
	}
	if err := <-ended; err == nil {
		t.Fatalf("the apply succeeded in spite of %v:\n%s", signal, &output)
	}
	w.Sim.Thaw()
	w.Sim.WaitIdle()
	return output.String()
}

func TestSignalInMidCreateSavesTheVMAsTainted(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
				interrupt(t, w, tf.LinuxVM("web"), creatingVM, signal)
				harness.Equal(t, "saved", []string{w.ID("zvirt_vm.web"), w.State()["zvirt_vm.web"].Status},
					[]string{w.VM("web").ID, "tainted"})
				w.Destroy()
			})
		})
	}
}

func TestVMLeftOffByAnInterruptIsBroughtBack(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.Apply(tf.LinuxVM("web"))
		interrupt(t, w, tf.LinuxVM("web", `cpu_cores = 2`), shuttingDown, syscall.SIGINT)
		harness.Equal(t, "status", w.VM("web").Status, "down")
		w.Apply(tf.LinuxVM("web", `cpu_cores = 2`)).Says(`power_state = "down" -> "up"`)
		harness.Equal(t, "back", []any{w.VM("web").Status, w.VM("web").Cores}, []any{"up", int64(2)})

		// Once it has run again, a stop by hand is respected.
		w.ByHand("POST", "/vms/"+w.VM("web").ID+"/stop", "<action/>")
		w.PlansNothing()
	})
}

func TestKilledCreateIsReportedOrAdopted(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		interrupt(t, w, tf.LinuxVM("web"), creatingVM, syscall.SIGKILL)
		orphan := w.VM("web").ID
		w.ApplyFails(tf.LinuxVM("web")).Says("already exists", `id = "`+orphan+`"`)
		w.Env = append(w.Env, "ZVIRT_ADOPT_EXISTING=true")
		w.Must("apply", "-auto-approve").Says("Existing VM adopted")
		w.Apply(tf.LinuxVM("web", `power_state = "up"`))
		harness.Equal(t, "adopted", []any{w.ID("zvirt_vm.web"), len(w.Sim.VMs()), w.VM("web").Status}, []any{orphan, 1, "up"})

		both := tf.LinuxVM("web") + tf.DataDisk("data")
		w.Plan(both).Omits("unattached disk")
		interrupt(t, w, both, creatingDisk, syscall.SIGKILL)
		w.Plan(both).Says("An unattached disk has this alias", w.Disk("data").ID)
	})
}

func TestHundredVMsUnderThrottlingAndLocks(t *testing.T) {
	w := harness.New(t)
	w.Sim.SetOpTime(100 * time.Millisecond)
	throttled := w.Sim.Throttle(10)
	locked := w.Sim.Inject(simulator.Fault{Match: simulator.Match{Func: harness.IsWrite}, Every: 4,
		Refuse: simulator.EngineFault(409, "Cannot edit VM. Related operation is currently in progress. Please try again later.")})
	w.Apply(fmt.Sprintf(`resource "zvirt_vm" "web" {
  count       = 100
  name        = "web${count.index}"
  cluster_id  = local.cluster
  template_id = local.linux
  nic         = { nic1 = {}, nic2 = { vnic_profile_id = local.profile } }
  %s
}`, tf.BootDisk(`size = 11 * local.GiB`)), "-parallelism=50")
	for _, vm := range w.Sim.VMs() {
		harness.Equal(t, vm.Name, []any{vm.Status, len(vm.NICs), vm.Attachments[0].Disk.Size, w.Power(vm.ID)},
			[]any{"up", 2, 11 * harness.GiB, []engine.PowerKind{engine.Start}})
	}
	if len(w.Sim.VMs()) != 100 || throttled.Hits() < 100 || locked.Hits() < 100 {
		t.Errorf("%d VMs after %d throttled requests and %d locks", len(w.Sim.VMs()), throttled.Hits(), locked.Hits())
	}
	w.Env = append(w.Env, "TF_CLI_ARGS_destroy=-parallelism=50")
	w.Destroy()
}
