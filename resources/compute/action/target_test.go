package action

import (
	"slices"
	"testing"

	"terraform-provider-zvirt/client/compute"
)

func TestEachPassingStatusIsToldOnce(t *testing.T) {
	var told []string
	vm := compute.VM{Settings: compute.Settings{Name: new("web")}, Status: compute.VMUp}
	seen := statusChanges(&vm, func(message string) { told = append(told, message) })
	for _, status := range []compute.VMStatus{compute.VMUp, compute.VMPoweringDown, compute.VMPoweringDown, compute.VMDown, compute.VMUp} {
		seen(status)
	}
	if !slices.Equal(told, []string{"VM web is powering_down", "VM web is down"}) {
		t.Errorf("got %q", told)
	}
}
