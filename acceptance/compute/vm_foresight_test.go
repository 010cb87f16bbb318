package compute

import (
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

func TestPlanFindsWhatTheGuestsSystemRulesOut(t *testing.T) {
	w := harness.New(t)
	const uefi = "bios_type = \"q35_ovmf\"\n"
	nic := func(model string) string {
		return `nic = { nic1 = { vnic_profile_id = local.profile, interface = "` + model + `" } }`
	}
	withTPM := uefi + "os_type = \"windows_2022\"\ntpm_enabled = true"
	w.Apply(vmWith("kept", withTPM+"\n"+nic("rtl8139_virtio")))
	w.Forget()
	refused := map[string][2]string{
		"kept":     {uefi + `os_type = "windows_2022"`, `"windows_2022" needs a TPM`},
		"no-tpm":   {uefi + `os_type = "windows_2022"`, `"windows_2022" needs a TPM`},
		"tpm":      {uefi + "os_type = \"debian_9\"\ntpm_enabled = true", `no TPM to os_type "debian_9"`},
		"one-cpu":  {uefi + "os_type = \"windows_11\"\ntpm_enabled = true", "at least 2 CPUs"},
		"firmware": {uefi + `os_type = "rhel_5x64"`, `cannot run on bios_type "q35_ovmf"`},
		"power":    {`os_type = "rhel_8_ppc64"`, "is for ppc64"},
		"dual":     {nic("rtl8139_virtio"), `os_type "rhel_8x64" does not take`},
		"spapr":    {nic("spapr_vlan"), `os_type "rhel_8x64" does not take`},
		"sriov":    {nic("pci_passthrough"), "pass_through = false"},
	}
	var manifest string
	for name, edit := range refused {
		manifest += vmWith(name, edit[0])
	}
	told := w.PlanFails(manifest, "-json").Told("error")
	for name, edit := range refused {
		if !strings.Contains(told["zvirt_vm."+name], edit[1]) {
			t.Errorf("%s: the plan says %q, want %q", name, told["zvirt_vm."+name], edit[1])
		}
	}
	harness.Equal(t, "writes", w.Writes(), nil)
}

func TestSocketsLeaveOnlyASystemThatGivesThemUp(t *testing.T) {
	w := harness.New(t)
	manifest := func(sockets string) string {
		return tf.LinuxVM("bsd", `os_type = "freebsdx64"`, "cpu_sockets = "+sockets) + tf.LinuxVM("linux", "cpu_sockets = "+sockets)
	}
	w.Apply(manifest("2"))
	w.Forget()
	w.Apply(manifest("1"))
	harness.Equal(t, "power", [][]engine.PowerKind{w.Power("bsd"), w.Power("linux")}, [][]engine.PowerKind{harness.OneRestart, nil})
	harness.Equal(t, "sockets", []int64{w.VM("bsd").Sockets, w.VM("linux").Sockets}, []int64{1, 1})
}

func TestPlanFindsWhatAQuotaRulesOut(t *testing.T) {
	w := harness.New(t)
	w.Sim.SetQuotaMode("enabled")
	quota := func(vCPUs string) string {
		return tf.TeamQuota("vcpu_limit = "+vCPUs, "memory_limit = 3 * local.GiB", "storage_limit = 30 * local.GiB")
	}
	member := func(name string, lines ...string) string {
		return tf.LinuxVM(name, append(lines, "quota_id = zvirt_quota.team.id")...)
	}
	w.Apply(quota("2") + member("a") + member("b"))
	w.Forget()
	for edit, want := range map[string]string{
		"cpu_sockets = 4": "allows 2 vCPUs", "cpu_cores = 4\nrestart_policy = \"defer\"": "allows 2 vCPUs",
		"memory = 4 * local.GiB": "raise its memory_limit", tf.BootDisk("size = 40 * local.GiB"): "raise its storage_limit",
	} {
		w.PlanFails(quota("2")+member("a", edit)+member("b")).Says("Over quota", `Quota "team"`, want)
	}
	big := tf.Resource("zvirt_disk", "big", "storage_domain_id = local.data", "size = 40 * local.GiB", "quota_id = zvirt_quota.team.id")
	w.PlanFails(quota("2") + member("a") + member("b") + big).Says("raise its storage_limit")
	// The other VM might yet make room, so this is only a warning until the apply.
	w.ApplyFails(quota("2")+member("a", "cpu_sockets = 2")+member("b")).Says("Warning: Over quota", "nothing was changed")
	harness.Equal(t, "writes", w.Writes(), nil)

	w.Apply(quota("5") + member("a", "cpu_sockets = 4") + member("b"))
	harness.Equal(t, "with the quota raised in the same apply", w.VM("a").Sockets, 4)

	w.Apply(quota("4") + member("a", "cpu_sockets = 1", "cpu_cores = 2"))
	w.PlanFails(quota("4")+member("a", "cpu_sockets = 2")).Says("needs 6 vCPUs", "while the VM is down")
}

func TestHotPlugThatAQuotaStopsIsNotStaged(t *testing.T) {
	w := harness.New(t)
	w.Sim.SetQuotaMode("enabled")
	w.Apply(tf.LinuxVM("web"))
	// The limit comes too late for the provider's own check.
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "PUT", Path: "/vms/*"}, Times: 1, Before: func(simulator.Request) {
		w.Sim.NarrowQuota(ids.DefaultQuota, ids.Cluster, 2)
	}})
	w.ApplyFails(tf.LinuxVM("web", "cpu_sockets = 4")).Says("quota does not allow it", "The quota is exhausted")
	harness.Equal(t, "engine and state", []any{w.VM("web").Sockets, w.VM("web").NextRun == nil, w.Attr("zvirt_vm.web", "cpu_sockets")},
		[]any{int64(1), true, "1"})
}

func TestPlanSaysWhatTheHostsLack(t *testing.T) {
	w := harness.New(t)
	vlan := tf.Resource("zvirt_network", "app", `name = "app"`,
		"datacenter_id = local.datacenter", "cluster_ids = [local.cluster]", "vlan_id = 120",
		"required_cluster_ids = [local.cluster]") +
		tf.Resource("zvirt_vnic_profile", "app", `name = "app"`, "network_id = zvirt_network.app.id")
	const onVLAN = "nic = { nic1 = { vnic_profile_id = zvirt_vnic_profile.app.id } }"
	w.ApplyFails(vlan+tf.LinuxVM("new", onVLAN)).Says("The hosts lack this network", "it was not made")
	w.Apply(vlan + tf.LinuxVM("old"))
	w.Forget()
	both := vlan + tf.LinuxVM("new", onVLAN) + tf.LinuxVM("old", onVLAN, "cpu_cores = 2")
	w.ApplyFails(both).Says("Warning: No host has the VM's networks", `host-01.example.com lacks "app"`)
	harness.Equal(t, "writes", w.Writes(), nil)

	w.Sim.PutOnHosts("app")
	w.Apply(both).Omits("No host has")
	harness.Equal(t, "status", []string{w.VM("new").Status, w.VM("old").Status}, []string{"up", "up"})
}

func TestLimitedUserOwnsTheDisksOfItsTemplate(t *testing.T) {
	for _, template := range []string{"found by its name", "with a namesake"} {
		t.Run(template, func(t *testing.T) {
			w := harness.New(t)
			w.AsLimitedUser()
			manifest := tf.LinuxVM("web", tf.BootDisk("size = 12 * local.GiB"))
			if template == "with a namesake" {
				w.Apply(tf.LinuxVM("linux", `power_state = "down"`))
				manifest += tf.LinuxVM("linux", `power_state = "down"`)
			}
			w.PlanFails(manifest + tf.LinuxVM("typo", `os_type = "rhel9"`)).Says("Unknown OS type")
			w.Apply(manifest).Omits("Warning: The")
			harness.Equal(t, "boot disk", w.VM("web").Attachments[0].Disk.Size, 12*harness.GiB)
			w.Destroy()
		})
	}
}
