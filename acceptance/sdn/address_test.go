package sdn

import (
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

func TestFixedAddressStaysKnownThroughARestartAndAStop(t *testing.T) {
	w := harness.New(t)
	vm := func(line string) string {
		return tierOf("app", "10.0.0") + tf.Resource("terraform_data", "inventory", `input = zvirt_vm.web.ipv4_address`) +
			tf.LinuxVM("web", line, tf.Block("nic =", nicOn("nic1", "app", fixedIP("app", "10.0.0.100"))))
	}
	w.Write(vm(`cpu_cores = 1`))
	w.Must("apply", "-auto-approve").Says(`input = "10.0.0.100"`)
	w.Plan(vm(`cpu_cores = 2`)).Says(`planned_restart = "1: cpu_cores"`, "1 to change")
	w.Apply(vm(`power_state = "down"`)).Says("1 changed")
	harness.Equal(t, "stopped", w.Attr("zvirt_vm.web", "ipv4_address"), "10.0.0.100")
}
