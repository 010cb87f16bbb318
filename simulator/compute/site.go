package compute

import (
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
)

// Evacuate migrates a host's VMs, and then calls done. It refuses, and moves none, if one has nowhere to go.
func Evacuate(c *rest.Call, h *model.Host, done func()) error {
	others := pick.Without(c.HostsOf(h.Cluster), h)
	for _, v := range h.VMs.All() {
		if _, err := schedule(c.Store, v, others); err != nil {
			return err
		}
	}
	c.Later(func() {
		for _, v := range h.VMs.All() {
			if target, err := schedule(c.Store, v, others); err == nil && !c.Doomed {
				c.RecordPower(v, model.Migrate)
				v.MoveTo(target)
				finishMigration(c, v, v.NICs)
			}
		}
		done()
	})
	return nil
}

// Forget takes a stopped VM out of the engine, without a word. Its disks stay.
func Forget(c *rest.Call, v *model.VM) { forgetVM(c, v) }
