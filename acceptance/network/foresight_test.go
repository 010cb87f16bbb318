package network

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

const (
	inOne, inBoth = "cluster_ids = [local.cluster]", "cluster_ids = [local.cluster, local.secondary]"
	onBack        = "nic = { nic1 = { vnic_profile_id = zvirt_vnic_profile.back.id } }"
)

// given applies a manifest that only sets the scene, on hosts that take each network of their cluster.
func given(w *harness.Workspace, manifest string) {
	w.Sim.SetAutoHostNetworks(true)
	w.Write(manifest)
	w.Must("apply", "-auto-approve")
	w.Forget()
}

func back(lines ...string) string { return tf.Network("back", "back", lines...) }

func farVM(lines ...string) string {
	return tf.Resource("zvirt_vm", "far", append(lines, "name = \"far\"\ncluster_id = local.secondary\ntemplate_id = local.linux")...)
}

func TestNetworkReachesAClusterInTheApplyThatUsesItThere(t *testing.T) {
	w := harness.New(t)
	given(w, back(inOne)+backProfile())
	byID := fmt.Sprintf("nic = { nic1 = { vnic_profile_id = %q } }", w.ID("zvirt_vnic_profile.back"))
	w.PlanFails(back(inOne) + backProfile() + farVM(onBack)).Says("Error: Network not in the cluster")

	// Here the VM comes first, so its plan cannot know, and its apply is too early.
	w.ApplyFails(back(inBoth, "depends_on = [zvirt_vm.far]")+backProfile()+farVM(byID)).
		Says("Warning: Network not in the cluster", "it was not made")
	harness.Equal(t, "writes", w.Writes(), nil)

	w.Apply(back(inBoth)+backProfile()+farVM(onBack)).Omits("Network not in the cluster", "No host has")
	harness.Equal(t, "status", w.VM("far").Status, "up")

	// The CLI destroys the VM before it changes the network.
	w.Apply(back(inOne)+backProfile()).Says("1 changed, 1 destroyed", `leaves network "back" on the interfaces of host-03.example.com,`)
}

func TestPlanRefusesWhatANetworksUsersRuleOut(t *testing.T) {
	w := harness.New(t)
	isolated := tf.Network("apart", "apart", "port_isolation = true")
	given(w, back(inOne)+backProfile()+tf.LinuxVM("web", onBack)+isolated)
	passed := tf.Resource("zvirt_vnic_profile", "passed", `name = "passed"`, "network_id = zvirt_network.apart.id", "pass_through = true")
	w.PlanFails(back(inOne)+backProfile("port_mirroring = true")+tf.LinuxVM("web", onBack)+isolated+passed).
		Says(`The port_mirroring of profile "back" cannot change while it is used by VM "web"`, `Network "apart" isolates its ports`)
	w.PlanFails(tf.Network("back", "renamed", inOne) + backProfile() + tf.LinuxVM("web", onBack) + isolated).
		Says("cannot be renamed while it is on the interfaces of host-01.example.com and host-02.example.com")

	// The VM would leave only after the network has.
	moved := tf.Resource("zvirt_vm", "web", `name = "web"`, "cluster_id = local.secondary", "template_id = local.linux", onBack)
	w.PlanFails(back("cluster_ids = [local.secondary]")+backProfile()+moved+isolated).Says("Error: Network in use", `VM "web"`)
	harness.Equal(t, "writes", w.Writes(), nil)

	// No plan tells of a VM that the manifest does not have.
	byhand.NIC(w, byhand.VM(w, "stranger", engine.IDs.Blank, ""), "nic1", "virtio", w.ID("zvirt_vnic_profile.back"))
	w.ApplyFails(back("cluster_ids = []", `comment = "edited"`)+backProfile()+isolated).
		Says("Warning: Network in use", "nothing was changed", `it is used by VM "stranger"`)
	harness.Equal(t, "comment", w.Shown("/networks/"+w.ID("zvirt_network.back"), "comment"), []string{""})
}

func TestPlanNamesTheVMsThatANetworkSettingDoesNotReach(t *testing.T) {
	w := harness.New(t)
	vms := tf.LinuxVM("web", onBack) + tf.LinuxVM("off", onBack, `power_state = "down"`) + tf.LinuxVM("other", tf.OneNIC) +
		tf.LinuxVM("tenant", "nic = { nic1 = { vnic_profile_id = zvirt_sdn_network.lan.vnic_profile_id } }")
	lan := func(lines ...string) string {
		return tf.Resource("zvirt_sdn_network", "lan", append(lines, `name = "lan"`, inOne)...)
	}
	given(w, back(inOne)+backProfile()+lan()+vms)
	told := w.Plan(back(inOne, "mtu = 9000")+backProfile(`network_filter = "clean-traffic"`)+lan("mtu = 1300")+vms, "-json").Told("warning")
	for address, want := range map[string]string{
		"zvirt_network.back":      `mtu of network "back" on to running NICs. Those of VM "web" keep`,
		"zvirt_vnic_profile.back": `network_filter of profile "back" on to running NICs. Those of VM "web" keep`,
		"zvirt_sdn_network.lan":   `mtu of network "lan" on to running NICs. Those of VM "tenant" keep`,
	} {
		if !strings.Contains(told[address], want) {
			t.Errorf("%s: the plan says %q, want %q", address, told[address], want)
		}
	}
	w.Plan(back(inOne, `comment = "a"`)+backProfile("port_mirroring = false")+lan()+vms).Omits("keep the old", "in use")
	w.Must("plan", "-destroy").Says(`leaves network "back" on the interfaces of host-01.example.com and host-02.example.com`)
}
