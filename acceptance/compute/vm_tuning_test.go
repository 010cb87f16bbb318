package compute

import (
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

const onHost1 = "placement_policy_host_ids = [local.host1]"

func TestTuningThatDoesNotBootIsTakenBack(t *testing.T) {
	w := harness.New(t)
	tuned := tf.LinuxVM("web", onHost1, `cpu_sockets = 2`, `cpu_pinning = { 1 = "3" }`, `host_devices = ["usb_1_1"]`,
		`numa_nodes = [{ cpus = [0, 1], memory = local.GiB, host_nodes = [0] }]`)
	w.Apply(tuned)
	w.Sim.SetGuest("web", engine.Guest{FailedBoots: 1})
	w.ApplyFails(tf.LinuxVM("web", "placement_policy_host_ids = [local.host2]", `cpu_sockets = 1`, `host_devices = ["usb_1_2"]`,
		`graphics = []`)).Says("old settings were put back", "running again")
	vm := w.VM("web")
	harness.Equal(t, "engine", []any{vm.Status, vm.Sockets, len(vm.Pins), vm.NUMANodes, vm.HostDevices, vm.DisplayType},
		[]any{"up", int64(2), 1, 1, []string{"usb_1_1"}, "vnc"})
	w.Write(tuned)
	w.PlansNothing()
}

func TestTuningObeysTheRestartPolicies(t *testing.T) {
	w := harness.New(t)
	const deferred, watchdog = `restart_policy = "defer"`, `watchdog = { action = "reset" }`
	w.Apply(tf.LinuxVM("web"))
	w.Forget()
	w.PlanFails(tf.LinuxVM("web", watchdog, deferred)).Says("Change cannot be deferred")
	w.PlanFails(tf.LinuxVM("web", watchdog, `restart_policy = "never"`)).Says("Change needs a restart")

	// The engine shows neither as pending, and forgets them at an update that does not repeat them.
	w.Apply(tf.LinuxVM("web", deferred, `sound = true`, `rng_source = "none"`))
	w.Apply(tf.LinuxVM("web", deferred, `sound = true`, `rng_source = "none"`, `description = "later"`))
	vm := w.VM("web")
	harness.Equal(t, "staged", []any{vm.SoundCard, vm.RNG, vm.NextRun.SoundCard, vm.NextRun.RNG, w.Attr("zvirt_vm.web", "restart_pending")},
		[]any{false, "urandom", true, "", `["rng_source","sound"]`})
	harness.Equal(t, "power", w.Power("web"), nil)
	w.Apply(tf.LinuxVM("web", `sound = true`, `rng_source = "none"`, watchdog)).Says("will be restarted")
	harness.Equal(t, "restarted", []any{w.VM("web").SoundCard, w.VM("web").RNG, w.Power("web")}, []any{true, "", harness.OneRestart})
}

func TestPlanFindsWhatTheHostsRuleOutOfTheTuning(t *testing.T) {
	w := harness.New(t)
	for line, refusal := range map[string]string{
		`cpu_pinning = { 0 = "60-64" }`:                                       "names CPU 64",
		`host_devices = ["pci_0000_99_00_0"]`:                                 "has no device pci_0000_99_00_0",
		`rng_source = "hwrng"`:                                                "would drop it without a word",
		`numa_nodes = [{ cpus = [0], memory = local.GiB, host_nodes = [2] }]`: "names NUMA node 2",
	} {
		w.PlanFails(tf.LinuxVM("web", onHost1, line)).Says(refusal)
	}
}

func TestUnmanagedTuningCostsNoRequestAndItsLossIsAnnounced(t *testing.T) {
	w := harness.New(t)
	refreshes := func() int {
		w.Forget()
		w.PlansNothing()
		return len(w.Sim.Matching(simulator.Match{Func: func(r simulator.Request) bool { return strings.HasPrefix(r.Path, "/vms") }}))
	}
	const off = `power_state = "down"`
	w.Apply(tf.LinuxVM("web", off, onHost1))
	w.ByHand("POST", "/vms/"+w.VM("web").ID+"/hostdevices", "<host_device><name>usb_1_1</name></host_device>")
	harness.Equal(t, "requests", refreshes(), 1)
	w.Plan(tf.LinuxVM("web", off, "placement_policy_host_ids = [local.host2]")).Says("Host devices will be dropped", "usb_1_1")
	w.Apply(tf.LinuxVM("web", off, onHost1, `host_devices = ["usb_1_1"]`))
	harness.Equal(t, "requests with host_devices", refreshes(), 2)
}

func TestHugePagesMoveBetweenTheirTwoSpellingsWithoutAWrite(t *testing.T) {
	w := harness.New(t)
	asProperty := tf.LinuxVM("web", `custom_properties = { hugepages = "2048", sndbuf = "0" }`)
	w.Apply(asProperty)
	w.Forget()
	w.Apply(tf.LinuxVM("web", `custom_properties = { sndbuf = "0" }`, `hugepages = 2 * 1024 * 1024`)).Omits("will be restarted")
	w.Apply(asProperty).Omits("will be restarted")
	harness.Equal(t, "writes", w.Writes(), nil)
	w.Apply(tf.LinuxVM("web", `custom_properties = { sndbuf = "0" }`, `hugepages = local.GiB`)).Says("will be restarted")
	harness.Equal(t, "properties", len(w.VM("web").CustomProperties), 2)
}

func TestInstanceTypeOverrulesNothingInSilence(t *testing.T) {
	w := harness.New(t)
	small := `instance_type_id = "` + ids.SmallInstanceType + `"`
	w.PlanFails(tf.LinuxVM("web", small, "memory = 4 * local.GiB")).Says("instance type overrules memory")
	w.PlanFails(tf.LinuxVM("web", `instance_type_id = "`+ids.Linux+`"`)).Says("Unknown instance type")
	w.Apply(tf.LinuxVM("web", "memory = local.GiB / 4"))
	w.Forget()
	w.Apply(tf.LinuxVM("web", small)).Says("VM will be restarted", "The instance type changes settings")
	w.Apply(tf.LinuxVM("web"))
	vm := w.VM("web")
	harness.Equal(t, "engine", []any{vm.Memory, vm.MaximumMemory, vm.InstanceTypeID}, []any{2 * harness.GiB, 2 * harness.GiB, ""})
	harness.Equal(t, "power", w.Power("web"), harness.OneRestart)
}

func TestWriteOnlyScriptStaysOutOfTheState(t *testing.T) {
	w := harness.New(t)
	scripted := func(script, version string) string {
		return tf.LinuxVM("web", "initialization {\ncustom_script_wo = \""+script+"\"\ncustom_script_wo_version = "+version+"\n}")
	}
	w.Apply(tf.LinuxVM("web", `initialization { custom_script = "plain" }`))
	w.Apply(scripted("token-one", "1")).Omits("token-one")
	w.Apply(scripted("token-two", "1"))
	harness.Equal(t, "without a new version", w.VM("web").Initialization.CustomScript, "token-one")
	w.Apply(scripted("token-two", "2"))
	harness.Equal(t, "with one", w.VM("web").Initialization.CustomScript, "token-two")
	w.Write(strings.Replace(scripted("token-three", "3"), "initialization {", "lifecycle { ignore_changes = all }\ninitialization {", 1))
	w.PlansNothing()
	w.Must("state", "pull").Omits("token-", "plain")
	w.Apply(tf.LinuxVM("web", `initialization { host_name = "web" }`))
	harness.Equal(t, "removed", w.VM("web").Initialization.CustomScript, "")
}
