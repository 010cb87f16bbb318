package compute

import (
	"reflect"

	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
)

func needsNextRun(v *model.VM, wanted *model.Settings, nextRun bool) bool {
	now := &v.Config
	resized := wanted.Sockets != now.Sockets || wanted.Memory != now.Memory
	return !reflect.DeepEqual(wanted.BootSettings, now.BootSettings) || wanted.Devices != now.Devices ||
		resized && (nextRun || !v.Is(model.VMUp)) || (wanted.Memory-now.Memory)%memoryStep != 0 ||
		nextRun && (wanted.GuaranteedMemory != now.GuaranteedMemory || wanted.LeaseDomainID != now.LeaseDomainID)
}

// applyNextRun follows a power-off. It gives up if the VM was started or locked first.
func applyNextRun(c *rest.Call, v *model.VM, then func()) {
	nextStep(c, v, func() {
		if v.Busy != nil {
			then()
			return
		}
		wanted := *v.Next
		wanted.CDROM, v.Next = v.Config.CDROM, nil
		wanted.SerialConsole = wanted.SerialConsole || v.Config.SerialConsole // it is only ever turned on
		c.Hold(v, errVMBeingUpdated, func() {
			if checkVM(c, v, v.Name, &wanted) != nil {
				c.Alert(252, v, "Failed to update VM %s.")
			} else {
				v.Object, v.Config, v.Payload = objectThroughOVF(v.Object), wanted, nil
			}
			then()
		})
	})
}
