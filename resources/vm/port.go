package vm

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/sdnport"
	"terraform-provider-zvirt/schema"
)

func (n NIC) hasPort() bool { return len(sdnport.Schema.Set(n.Port.Get())) > 0 }

func (n NIC) named(name string) sdnport.NIC {
	return sdnport.NIC{ID: n.ID.Get(), Name: name, MAC: n.MAC.Get(), ProfileID: n.ProfileID.Get()}
}

// reshapesPort reports whether going from one NIC to the other writes to a managed port. The engine does, whenever it plugs a NIC in.
func reshapesPort(before, after NIC) bool {
	return sdnport.Differs(before.Port, after.Port) ||
		after.hasPort() && len(only(nicSchema.Changed(before, after), "interface", "mac", "vnic_profile_id", "plugged")) > 0
}

func validatePorts(config Model, d *schema.Diagnostics) {
	owners := map[sdnport.FixedIP]string{}
	for _, name := range config.NICs.Keys() {
		nic := config.NICs.Items()[name]
		fixed := nic.Port.Get().FixedIP.Get()
		if owner, taken := owners[fixed]; taken && fixed.SubnetID.IsKnown() && fixed.Address.IsKnown() {
			d.Errorf(nic.named(name).Path().At("fixed_ip"), contradiction, "%s is the fixed address of both %s and %s. Give each NIC its own.", fixed.Address.Get(), owner, name)
		}
		owners[fixed] = name
	}
}

func planPorts(p *resources.Plan[Model]) {
	for name, after := range p.Planned.NICs.Items() {
		before, existed := p.Prior.NICs.Items()[name]
		if existed && before.ProfileID != after.ProfileID {
			after.Port = sdnport.Rewired(p.Config.NICs.Items()[name].Port, after.Port, after.ProfileID)
			p.Planned.NICs = p.Planned.NICs.With(name, after)
		}
		sdnport.Warn(p.Diagnostics, after.named(name), before.Port.Get(), after.Port.Get())
	}
}

func (q *inquiry) ports(ctx context.Context) error {
	for _, name := range q.Planned.NICs.Keys() {
		before, after := q.Prior.NICs.Items()[name], q.Planned.NICs.Items()[name]
		if q.Planned.NICs.Get()[name].IsKnown() && !after.Port.IsUnknown() && reshapesPort(before, after) {
			if err := sdnport.Check(ctx, q.engine, q.Diagnostics, after.named(name), before.Port.Get(), q.Config.NICs.Items()[name].Port.Get()); err != nil {
				return err
			}
		}
	}
	return nil
}

func observePorts(ctx context.Context, engine *resources.Engine, m *Model, r *resources.Read[Model]) (err error) {
	for name, nic := range m.NICs.Items() {
		if nic.Port, err = sdnport.Read(ctx, engine, r.Diagnostics, nic.named(name), r.Prior.NICs.Items()[name].Port, r.Fill != schema.FillNone); err != nil {
			return resources.Blame(nic.named(name).Path(), resources.While("reading the SDN port of NIC "+name, err))
		}
		m.NICs = m.NICs.With(name, nic)
	}
	return nil
}

// shapePort brings the port of a NIC to its planned settings, once the engine has the NIC as planned.
func (j *job) shapePort(ctx context.Context, name string) error {
	before, after := j.State.NICs.Items()[name], j.Planned.NICs.Items()[name]
	if !reshapesPort(before, after) {
		return nil
	}
	nics, err := j.engine.NICs(ctx, j.id)
	if err != nil {
		return resources.While("reading its NICs", err)
	}
	return sdnport.Apply(ctx, j.engine, nicsOf(nics).Items()[name].named(name), before.Port.Get(), after.Port.Get(), j.Config.NICs.Items()[name].hasPort())
}

// plug plugs a NIC into a running VM with its port ready, so that the guest never meets a default one.
// It plugs it whatever becomes of the port, if the guest had it before.
func (j *job) plug(ctx context.Context, name, id string, hadIt bool) error {
	unready := j.shapePort(ctx, name)
	if unready != nil && !hadIt {
		return unready
	}
	err := j.updateNIC(ctx, id, client.NIC{Plugged: new(true)})
	return errors.Join(unready, resources.While("plugging it in", err))
}

// repairPorts undoes what a start has done to the ports.
func (j *job) repairPorts(ctx context.Context, d *schema.Diagnostics) (err error) {
	var have map[string]NIC
	for name, nic := range j.State.NICs.Items() {
		if !nic.hasPort() {
			continue
		}
		if have == nil {
			nics, err := j.engine.NICs(ctx, j.id)
			if err != nil {
				return resources.While("reading its NICs", err)
			}
			have = nicsOf(nics).Items()
		}
		if actual, exists := have[name]; exists {
			err = errors.Join(err, sdnport.Repair(ctx, j.engine, d, actual.named(name), nic.Port.Get()))
		}
	}
	return err
}

// releasePorts frees the addresses and the security groups that a VM's managed ports hold.
func releasePorts(ctx context.Context, engine *resources.Engine, vm *client.VM, managed Model) (err error) {
	for name, nic := range nicsOf(vm.NICs.All()).Items() {
		if managed.NICs.Items()[name].hasPort() {
			err = errors.Join(err, resources.While("deleting the SDN port of NIC "+name, engine.SDN.DeleteNICPort(ctx, nic.ID.Get())))
		}
	}
	return err
}
