package compute_test

import (
	"testing"

	"terraform-provider-zvirt/simulator/engine"
	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestAPasswordIsMaskedAndHardToChange(t *testing.T) {
	r := NewRig(t)
	password := func(text string) string {
		return XML("initialization", XML("user_name", "root"), XML("root_password", text))
	}
	r.Run("PUT /templates/"+IDs.Linux, XML("template", password("template's")))
	vm := r.RunningVM("a", password("first"))
	r.Shows(r.Run("PUT "+vm, XML("vm", password("second"))), "initialization/root_password", "******")
	r.Equal(r.VMAt(vm).Initialization.Password, "template's")
	r.Run("PUT "+vm, XML("vm/initialization"))
	r.Run("PUT "+vm, XML("vm", password("third"), TwoCores))
	r.Run("PUT "+vm, XML("vm/initialization"))
	r.Equal(r.VMAt(vm).Initialization.Password, "third")
	r.Run("POST "+vm+"/shutdown", Action)
	r.Equal(*r.VMAt(vm).Initialization, engine.Initialization{})
}

func TestInitializationRunsOnTheFirstBootOnly(t *testing.T) {
	r := NewRig(t)
	block := XML("initialization/host_name", "a")
	vm := r.StoppedVM("a", block)
	for _, boot := range []struct {
		options string
		runs    int
	}{
		{"", 1}, {"", 1}, {XML("use_initialization", true), 2}, {XML("use_sysprep", true), 2}, {XML("use_cloud_init", true), 3},
		{XML("use_initialization", true) + XML("use_cloud_init", false), 3},
	} {
		r.Run("POST "+vm+"/start", XML("action", boot.options))
		r.Run("POST "+vm+"/stop", Action)
		r.Equal(len(r.VMAt(vm).Initializations), boot.runs)
	}
	both := XML("action", XML("use_sysprep", true), XML("use_cloud_init", true))
	r.Refused(409, "multiple initialization tags", "POST "+vm+"/start", both)
	r.Refused(400, "Start On Boot", "PUT "+vm, XML("vm/initialization/nic_configurations/nic_configuration/name", "eth0"))

	windows := r.Create("/vms", VMBody("w", IDs.Windows, block))
	r.Run("POST "+windows+"/start", Action)
	r.Equal(r.VMAt(windows).Initializations[0].Mechanism, engine.Sysprep)
}
