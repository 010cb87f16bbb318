package compute

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/network"
)

func migrateVM(c *rest.Call, v *model.VM) error {
	var options struct {
		Force bool `api:"force"`
	}
	if err := cmp.Or(rest.Merge(c.Body, &options), v.Busy,
		fault.When(!v.Is(model.VMUp, model.VMPoweringUp, model.VMPaused, model.VMRebooting), fault.Conflict("~ VM is not running.")),
		fault.When(v.Config.Affinity == "pinned", fault.Conflict("~ VM is pinned to Host.")),
		fault.When(v.Config.Affinity == "user_migratable" && !options.Force,
			fault.Conflict("~ VM is non migratable and user did not specify the force-migration flag")),
	); err != nil {
		return err
	}
	target, err := destination(c, v)
	if err != nil {
		return err
	}
	c.StartJob(v.Name)
	c.RecordPower(v, model.Migrate)
	wasUp := v.Is(model.VMUp)
	turn(v, model.VMMigrating)
	course := v.Transition
	c.Hold(v, fault.Conflict("~ VM %s is being migrated.", v.Name), func() {
		if v.Transition != course {
			return
		}
		if c.Doomed {
			c.Alert(65, v, "Migration of VM %s failed.")
		} else {
			v.MoveTo(target)
			finishMigration(c, v, v.NICs)
		}
		if v.Status = model.VMUp; !wasUp {
			reachUp(c, v)
		}
	})
	return c.Complete()
}

// finishMigration rewrites the SDN ports one by one, while the VM is already up on its new host.
func finishMigration(c *rest.Call, v *model.VM, nics []*model.NIC) {
	nics = pick.All(nics, (*model.NIC).External)
	if len(nics) == 0 {
		c.Note(63, v, "Migration of VM %s completed.")
		return
	}
	c.Later(func() {
		if slices.Contains(v.NICs, nics[0]) {
			_ = network.BindPorts(c, v.Run.Host, nics[0]) // the VM has moved, whatever the SDN says
		}
		finishMigration(c, v, nics[1:])
	})
}

func destination(c *rest.Call, v *model.VM) (*model.Host, error) {
	if !c.Body.Has("host") {
		return schedule(c.Store, v, pick.Without(c.HostsOf(v.Cluster), v.Run.Host))
	}
	h, err := c.Hosts.Referenced(c.Body.Find("host"))
	switch {
	case err != nil:
		return nil, err
	case h == v.Run.Host:
		return nil, fault.Invalid("There are no hosts to use. Check that the cluster contains at least one host in Up state.")
	case h.Cluster != v.Cluster:
		return nil, fault.Conflict("~ Destination host is not present in destination cluster.")
	}
	return schedule(c.Store, v, []*model.Host{h})
}
