package sdn

import (
	"slices"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
)

func TestActionsKeepAnSDNPort(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	w.Apply(tierOf("app", "10.0.0") + groups + tf.Action("zvirt_vm.web.id", "migrate") + tf.Action("zvirt_vm.web.id", "reboot") +
		tf.LinuxVM("web", tf.Block("nic =", nicOn("nic1", "app", inA, learning, fixedIP("app", "10.0.0.100")))))
	id, whole := w.ID("zvirt_vm.web"), w.Port("web", "nic1")
	w.Must(tf.Invoke("migrate")...)
	harness.Equal(t, "port after a migration", w.Port("web", "nic1"), whole)

	w.ByHand("PUT", "/vms/"+id+"?next_run=true", `<vm><cpu><topology><cores>2</cores></topology></cpu></vm>`)
	w.Must(tf.Invoke("reboot")...)
	harness.Equal(t, "port after a cold reboot", w.Port("web", "nic1"), whole)

	w.ByHand("POST", "/vms/"+id+"/migrate", "<action/>")
	harness.Equal(t, "address is dynamic after another's migration", w.Port("web", "nic1").Dynamic, true)
}

func TestRebootRepairsAPortBeforeTheGuestAsks(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	w.Apply(tierOf("app", "10.0.0") + tf.Action("zvirt_vm.web.id", "reboot") +
		tf.LinuxVM("web", tf.Block("nic =", nicOn("nic1", "app", fixedIP("app", "10.0.0.100")))))
	w.ByHand("PUT", "/vms/"+w.ID("zvirt_vm.web")+"?next_run=true", `<vm><cpu><topology><cores>2</cores></topology></cpu></vm>`)
	w.Sim.SetOpTime(harness.Slowdown * 700 * time.Millisecond)
	repairs := make(chan string, 1)
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "PUT", Path: "/v2.0/ports/*"}, Times: 1, After: func(simulator.Request) {
		vm, _ := w.Sim.VM("web")
		repairs <- vm.Status
	}})
	w.Must(tf.Invoke("reboot")...)
	harness.Equal(t, "the VM was up at the repair", len(repairs) == 0 || <-repairs == "up", false)
}

func TestActionsLeaveAPlainPortAsItWas(t *testing.T) {
	w := harness.NewOn(t, harness.Terraform)
	// The engine makes the port with the profile's group, and so in Default unseen.
	profile := tf.Resource("zvirt_vnic_profile", "guarded", `name = "guarded"`, "network_id = zvirt_sdn_network.app.engine_network_id",
		"custom_properties = { SecurityGroups = zvirt_security_group.a.id }")
	w.Apply(tierOf("app", "10.0.0") + groups + profile + tf.Action("zvirt_vm.web.id", "migrate") +
		tf.Action("zvirt_vm.web.id", "restore", `snapshot_description = "then"`) +
		tf.LinuxVM("web", "depends_on = [zvirt_subnet.app]", "nic = { nic1 = { vnic_profile_id = zvirt_vnic_profile.guarded.id } }"))
	w.ByHand("POST", "/vms/"+w.ID("zvirt_vm.web")+"/snapshots", "<snapshot><description>then</description></snapshot>")
	isAsItWas := func(when string) {
		port := w.Port("web", "nic1")
		harness.Equal(t, "groups "+when, port.Groups, slices.Sorted(slices.Values([]string{"Default", w.ID("zvirt_security_group.a")})))
		harness.Equal(t, "address is dynamic "+when, port.Dynamic, true)
	}
	isAsItWas("at first")
	for _, action := range []string{"migrate", "restore"} {
		w.Must(tf.Invoke(action)...)
		isAsItWas("after " + action)
	}
}
