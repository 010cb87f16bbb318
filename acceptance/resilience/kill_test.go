//go:build unix

package resilience

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// death is an end that leaves the provider no last word. If it dies alone, the CLI saves the resource without private state.
type death struct {
	signal        syscall.Signal
	providerAlone bool
}

var (
	providerKilled = death{syscall.SIGKILL, true}
	allKilled      = death{syscall.SIGKILL, false}
	hungUp         = death{syscall.SIGHUP, false}
)

// during applies a manifest, and strikes when the engine has executed a request and not yet answered it.
func (d death) during(t *testing.T, w *harness.Workspace, manifest string, at simulator.Match) {
	t.Helper()
	w.Write(manifest)
	reached, over := make(chan struct{}), make(chan struct{})
	defer close(over)
	onceAfter(w, at, func() {
		close(reached)
		<-over
	})
	// Under nohup a child would ignore SIGHUP, unless its parent handles it.
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	defer signal.Stop(hangUps)

	var output strings.Builder
	command := w.Command("apply", "-auto-approve")
	command.Env = append(command.Env, "TF_CLI_CONFIG_FILE="+noteProviderPID(t, w))
	command.Stdout, command.Stderr, command.SysProcAttr = &output, &output, &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	select {
	case <-reached:
	case err := <-ended:
		t.Fatalf("the apply ended before the signal: %v\n%s", err, &output)
	}
	victim, err := -command.Process.Pid, error(nil)
	if d.providerAlone {
		victim, err = strconv.Atoi(w.ReadFile("provider.pid"))
	}
	if err != nil {
		t.Fatal(err)
	}
	if err := syscall.Kill(victim, d.signal); err != nil {
		t.Fatal(err)
	}
	if err := <-ended; err == nil {
		t.Fatalf("the apply succeeded in spite of %v:\n%s", d.signal, &output)
	}
	w.Sim.WaitIdle()
}

// noteProviderPID returns a CLI configuration under which each provider that starts writes provider.pid.
func noteProviderPID(t *testing.T, w *harness.Workspace) string {
	t.Helper()
	const script = "noted/terraform-provider-zvirt"
	text := fmt.Sprintf("#!/bin/sh\nprintf %%s $$ >%q\nexec %q \"$@\"\n", w.Path("provider.pid"), harness.Provider(t))
	if err := errors.Join(os.MkdirAll(w.Path("noted"), 0o700), os.WriteFile(w.Path(script), []byte(text), 0o700)); err != nil {
		t.Fatal(err)
	}
	w.WriteFile("noted.tfrc", fmt.Sprintf("provider_installation {\n  dev_overrides { %q = %q }\n}\n", harness.Address, w.Path("noted")))
	return w.Path("noted.tfrc")
}

func TestKilledProviderDoesNotMixUpWhoseDisksAreWhose(t *testing.T) {
	w := harness.New(t)
	namesake, attached := tf.DataDisk("boot"), tf.Block("disk_attachment", "disk_id = zvirt_disk.boot.id")
	given(w, namesake+tf.LinuxVM("web", attached))
	native := w.Attr("zvirt_vm.web", "disks.boot.id")
	w.ByHand("PUT", "/disks/"+native, "<disk><alias>system</alias></disk>")

	edited := namesake + tf.LinuxVM("web", attached, `comment = "edited"`)
	providerKilled.during(t, w, edited, simulator.Match{Method: "PUT", Path: "/vms/*"})
	w.Must("apply", "-auto-approve")
	foreign := w.ID("zvirt_disk.boot")
	w.Write(namesake)
	w.Must("apply", "-auto-approve")
	harness.Equal(t, "the native and the foreign disk exist", []bool{hasDisk(w, native), hasDisk(w, foreign)}, []bool{false, true})
	w.PlansNothing()
}

func TestLinesRemovedAfterAKilledProviderAreUndone(t *testing.T) {
	w := harness.New(t)
	lines := `description = "old"` + "\n" + tf.Block("disk_attachment", "disk_id = zvirt_disk.data.id")
	given(w, tf.DataDisk("data")+tf.LinuxVM("web", lines))
	providerKilled.during(t, w, tf.DataDisk("data")+tf.LinuxVM("web", lines, twoCores), staging)
	w.Apply(tf.DataDisk("data") + tf.LinuxVM("web", twoCores))
	harness.Equal(t, "description", w.VM("web").Description, "")
	harness.Equal(t, "the disk's VMs", w.Disk("data").VMIDs, nil)
}

func TestKilledRestartIsFinishedByTheNextApply(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		death  death
		at     simulator.Match
		leaves string
	}{
		"provider killed after staging":      {providerKilled, staging, "up"},
		"all killed after staging":           {allKilled, staging, "up"},
		"provider killed after the shutdown": {providerKilled, shuttingDown, "down"},
		"all killed after the shutdown":      {allKilled, shuttingDown, "down"},
		"hung up after the shutdown":         {hungUp, shuttingDown, "down"},
	} {
		t.Run(name, func(t *testing.T) {
			w := harness.New(t)
			given(w, tf.LinuxVM("web"))
			c.death.during(t, w, tf.LinuxVM("web", twoCores), c.at)
			harness.Equal(t, "status after the death", w.VM("web").Status, c.leaves)
			w.Must("apply", "-auto-approve")
			harness.Equal(t, "VM", bootOf(w, "web"), upWithTwoCores)
			harness.Equal(t, "power", w.Power("web"), harness.OneRestart)
			harness.Equal(t, "comment", w.VM("web").Comment, "")

			w.ByHand("POST", "/vms/"+w.VM("web").ID+"/shutdown", "<action/>")
			w.PlansNothing()
		})
	}
}

func TestVMThatAPersonStopsAfterAKillStaysOff(t *testing.T) {
	w := harness.New(t)
	given(w, tf.LinuxVM("web"))
	providerKilled.during(t, w, tf.LinuxVM("web", twoCores), staging)
	w.ByHand("POST", "/vms/"+w.VM("web").ID+"/shutdown", "<action><reason>maintenance</reason></action>")
	w.Apply(tf.LinuxVM("web", twoCores))
	harness.Equal(t, "VM", bootOf(w, "web"), boot{Status: "down", Cores: 2})
	harness.Equal(t, "comment", w.VM("web").Comment, "")
}

func TestVMThatFailsToBootAsTheProviderDiesComesBack(t *testing.T) {
	w := harness.New(t)
	given(w, tf.LinuxVM("web"))
	w.Sim.SetGuest("web", engine.Guest{FailedBoots: 1})
	providerKilled.during(t, w, tf.LinuxVM("web", twoCores), simulator.Match{Path: "/vms/*/start"})
	harness.Equal(t, "status after the death", w.VM("web").Status, "down")
	w.Apply(tf.LinuxVM("web", twoCores))
	harness.Equal(t, "VM", bootOf(w, "web"), upWithTwoCores)
	harness.Equal(t, "comment", w.VM("web").Comment, "")
}

func TestEditTakenBackAfterAKillNeedsNoRestart(t *testing.T) {
	w := harness.New(t)
	original := tf.LinuxVM("web", `cpu_cores = 1`)
	given(w, original)
	providerKilled.during(t, w, tf.LinuxVM("web", twoCores), staging)
	w.Apply(original)
	harness.Equal(t, "power", w.Power("web"), nil)
	w.ByHand("POST", "/vms/"+w.VM("web").ID+"/reboot", "<action/>")
	harness.Equal(t, "VM after its next boot", bootOf(w, "web"), boot{Status: "up", Cores: 1})
	harness.Equal(t, "comment", w.VM("web").Comment, "")
}

func TestVMOfAKilledDestroyComesBackIfItIsKept(t *testing.T) {
	w := harness.New(t)
	kept := tf.DataDisk("data") + tf.LinuxVM("web", tf.Block("disk_attachment", "disk_id = zvirt_disk.data.id"))
	given(w, kept)
	providerKilled.during(t, w, tf.DataDisk("data"), simulator.Match{Method: "DELETE", Path: "/vms/*/diskattachments/*"})
	w.Apply(kept)
	harness.Equal(t, "status, and the disk's VMs", []any{w.VM("web").Status, w.Disk("data").VMIDs}, []any{"up", []string{w.VM("web").ID}})
}

func TestStatelessVMOfAKilledRestartComesBack(t *testing.T) {
	w := harness.New(t)
	id := byhand.RunningVM(w, "web", "<stateless>true</stateless>")
	given(w, tf.LinuxVM("web", tf.OneNIC)+tf.Import("zvirt_vm.web", id))
	providerKilled.during(t, w, tf.LinuxVM("web", tf.OneNIC, twoCores), shuttingDown)
	w.Apply(tf.LinuxVM("web", tf.OneNIC, twoCores))
	harness.Equal(t, "VM", bootOf(w, "web"), upWithTwoCores)
}

func TestVMOfAKilledCreateIsAdoptedAndStarted(t *testing.T) {
	t.Parallel()
	for name, lines := range map[string]string{"plain": "", "with a block for its disk": tf.BootDisk(`size = 11 * local.GiB`)} {
		t.Run(name, func(t *testing.T) {
			w := harness.New(t)
			manifest := tf.AdoptExisting + tf.LinuxVM("web", lines)
			allKilled.during(t, w, manifest, creatingVM)
			orphan := w.VM("web").ID
			w.Must("apply", "-auto-approve").Says("adopted")
			w.Apply(manifest)
			harness.Equal(t, "id and status", []string{w.ID("zvirt_vm.web"), w.VM("web").Status}, []string{orphan, "up"})
		})
	}
}

func TestAdoptedVMThatAPersonStoppedStaysOff(t *testing.T) {
	w := harness.New(t)
	for name, settings := range map[string]string{"web": "", "stateless": "<stateless>true</stateless>"} {
		w.ByHand("POST", "/vms/"+byhand.RunningVM(w, name, settings)+"/shutdown", "<action/>")
	}
	w.Forget()
	w.Apply(tf.AdoptExisting + tf.LinuxVM("web", tf.OneNIC) + tf.LinuxVM("stateless", tf.OneNIC)).Says("Existing VM adopted")
	harness.Equal(t, "power", w.Sim.PowerHistory(), []engine.PowerEvent(nil))
}

func TestBlockRemovedFromAnAdoptedVMAfterAKillLeavesItsDisk(t *testing.T) {
	w := harness.New(t)
	attached := tf.Block("disk_attachment", "disk_id = zvirt_disk.data.id")
	rest := tf.AdoptExisting + tf.DataDisk("data")
	given(w, rest+tf.LinuxVM("web", attached))
	w.Must("state", "rm", "zvirt_vm.web")
	given(w, rest+tf.LinuxVM("web", attached))
	providerKilled.during(t, w, rest+tf.LinuxVM("web", attached, `comment = "edited"`), simulator.Match{Method: "PUT", Path: "/vms/*"})
	w.Apply(rest + tf.LinuxVM("web", `comment = "edited"`))
	harness.Equal(t, "the disk's VMs", w.Disk("data").VMIDs, []string{w.VM("web").ID})
}
