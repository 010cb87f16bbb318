package command

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

// liveCommand is `make test-live` for the engine that env names, in a process group of its own as in a terminal.
func liveCommand(t *testing.T, env []string, flags string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), "make", "-C", "../../..", "test-live", "TESTFLAGS="+flags)
	isSetting := func(variable string) bool { return strings.HasPrefix(variable, "ZVIRT_") }
	command.Env = slices.Concat(slices.DeleteFunc(os.Environ(), isSetting), env)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return command
}

func liveExpect(t *testing.T, output []byte, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(string(output), phrase) {
			t.Errorf("the output lacks %q:\n%s", phrase, output)
		}
	}
}

// liveSite has objects that are not the run's, one of them another run's. Destroy checks that it is as it began.
func liveSite(t *testing.T) *harness.Workspace {
	w := harness.New(t)
	byhand.Disk(w, byhand.RunningVM(w, "tfacc-aaaaaaaa-vm-vm"), "tfacc-aaaaaaaa-disks-disk")
	w.ByHand("POST", "/disks", byhand.DiskXML("archive"))
	byhand.Subnet(t, w.Sim, "tfacc-aaaaaaaa-sdn-net", "10.0.0")
	w.Baseline()
	return w
}

// The whole suite runs on a simulator in its own package, with OpenTofu. This is the part that needs Terraform.
func TestLiveRunPassesOnASeparateSimulator(t *testing.T) {
	harness.Long(t)
	t.Parallel()
	envFile := t.TempDir() + "/sim.env"
	program := harness.Build(t, "terraform-provider-zvirt/cmd/zvirt-sim")
	sim := exec.CommandContext(t.Context(), program, "-op-time", "5ms", "-env-file", envFile)
	sim.Cancel = func() error { return sim.Process.Signal(os.Interrupt) }
	if err := sim.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = sim.Wait() })
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if _, err := os.Stat(envFile); err == nil {
			break
		}
	}
	env := slices.Concat(strings.Fields(harness.ReadFile(t, envFile)), harness.LiveSettings, []string{"ZVIRT_LIVE_MIGRATION=true"})
	env = append(env, harness.Prebuilt+"=") // it builds the provider itself, as it does for a user
	const chosen = "-run=TestActions\\|TestLists\\$$\\|TestSDN\\$$\\|TestDirectLUN\\|TestRestore\\|TestRecycleBin"
	output, err := liveCommand(t, env, chosen).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	_, report, _ := strings.Cut(string(output), "paste from here")
	liveExpect(t, []byte(report), "oVirt Engine 4.5", "provider 2.", "ok        Action: zvirt_vm_migrate",
		"ok        List: zvirt_disk", "ok        SDN: destroy", "skipped   LUN (needs ZVIRT_LIVE_LUN)", "17 ok, 0 failed, 2 skipped")
	t.Log(report)
}

func TestLiveRunOfALimitedUserSkipsWhatItMayNotDo(t *testing.T) {
	w := liveSite(t)
	env := slices.Concat(w.Sim.Env(), harness.LiveSettings,
		[]string{"ZVIRT_USERNAME=" + w.Sim.LimitedUsername, "ZVIRT_PASSWORD=" + w.Sim.LimitedPassword})
	output, err := liveCommand(t, env, "-run=TestContract\\|TestRecycleBin\\|TestResources/own/zvirt_tag").CombinedOutput()
	harness.Equal(t, "error", err, nil)
	liveExpect(t, output, "administrator: false", "ok        Bin: create brings them back",
		"skipped   Contract (needs an administrator)", "skipped   zvirt_tag: renamed and moved (needs an administrator)")
	w.Destroy()
}

func TestLiveRunCleansUpAfterAFailureAndKeepsSecrets(t *testing.T) {
	w := liveSite(t)
	refusal := fmt.Sprintf("<fault><reason>Operation Failed</reason><detail>[Odd %s]</detail></fault>", w.Sim.Password)
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "POST", Path: "/vms/*/start"},
		Refuse: &simulator.Response{Status: 400, Header: map[string][]string{"Content-Type": {"application/xml"}}, Body: refusal}})
	output, err := liveCommand(t, append(w.Sim.Env(), harness.LiveSettings...), "-run=TestDisks\\|TestSDN").CombinedOutput()
	_, report, _ := strings.Cut(string(output), "paste from here")
	liveExpect(t, []byte(report), "FAIL      Disks: create", "FAIL      SDN: a network", "Odd", "***")
	harness.Equal(t, "failed, and told the password",
		[]bool{err != nil, strings.Contains(string(output), w.Sim.Password)}, []bool{true, false})
	w.Destroy()
}

func TestLiveRunCleansUpAfterAnInterrupt(t *testing.T) {
	w := liveSite(t)
	command := liveCommand(t, append(w.Sim.Env(), harness.LiveSettings...), "-run=TestDisks")
	reached := make(chan []engine.VM, 1)
	w.Sim.Inject(simulator.Fault{
		Match: simulator.Match{Method: "POST", Path: "/vms/*/diskattachments"},
		Times: 1, After: func(simulator.Request) { reached <- w.Sim.VMs() },
	})
	var output strings.Builder
	command.Stdout, command.Stderr = &output, &output
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	select {
	case vms := <-reached:
		harness.Equal(t, "VMs at the interrupt", len(vms), 2)
		harness.Equal(t, "signal", syscall.Kill(-command.Process.Pid, syscall.SIGINT), nil)
		harness.Equal(t, "failed", <-ended != nil, true)
	case err := <-ended:
		t.Fatalf("it ended before the interrupt: %v\n%s", err, &output)
	}
	liveExpect(t, []byte(output.String()), "stopped   Disks: ", "paste from here")
	w.Destroy()
}

// As after Ctrl-C on `make test-live | tee log`.
func TestLiveRunCleansUpWhenItsOutputIsClosed(t *testing.T) {
	w := liveSite(t)
	command := liveCommand(t, append(w.Sim.Env(), harness.LiveSettings...), "-run=TestDisks")
	output, err := command.StdoutPipe()
	harness.Equal(t, "pipe", err, nil)
	closing := w.Sim.Inject(simulator.Fault{
		Match: simulator.Match{Method: "POST", Path: "/vms/*/diskattachments"},
		Times: 1, After: func(simulator.Request) { _ = output.Close() },
	})
	command.Stderr = io.Discard // a pipe, so that Run waits for every process
	harness.Equal(t, "failed, and closings", []any{command.Run() != nil, closing.Hits()}, []any{true, 1})
	w.Destroy()
}

func TestLiveRunKeepsAndReportsADiskThatMayNotBeItsOwn(t *testing.T) {
	w := liveSite(t)
	id := w.ByHand("POST", "/disks", byhand.DiskXML("ledger"))
	w.Baseline()
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "POST", Path: "/vms/*/start"},
		Times: 1, Refuse: simulator.EngineFault(400, "Cannot run VM. It is ruled out."),
		Before: func(r simulator.Request) {
			w.Sim.Do("POST", "/vms/"+path.Base(path.Dir(r.Path))+"/diskattachments", byhand.AttachmentXML(id))
		}})
	output, _ := liveCommand(t, append(w.Sim.Env(), harness.LiveSettings...), "-run=TestDisks").CombinedOutput()
	_, report, _ := strings.Cut(string(output), "paste from here")
	liveExpect(t, []byte(report), "LEFT", `"ledger" (`+id+") was detached and kept")
	w.Destroy()
}

func TestLiveRunSaysWhatItLacks(t *testing.T) {
	harness.Long(t)
	t.Parallel()
	output, err := liveCommand(t, []string{"ZVIRT_LIVE_SDN=please"}, "").CombinedOutput()
	harness.Equal(t, "failed", err != nil, true)
	liveExpect(t, output, "nothing was run", "ZVIRT_URL", "set ZVIRT_LIVE_TEMPLATE", "ZVIRT_LIVE_SDN must be true or false")
}
