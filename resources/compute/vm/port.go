package vm

import (
	"context"
	"errors"
	"maps"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/resources/sdn/port"
	"terraform-provider-zvirt/schema"
)

func (n NIC) hasPort() bool { return len(port.Schema.NotNull(n.Port.Get())) > 0 }

func (n NIC) named(name string) port.NIC {
	path := nicPath(name)
	return port.NIC{
		ID: n.ID.Get(), Name: name, MAC: n.MAC.Get(), ProfileID: n.ProfileID.Get(),
		Path: path.At(nicAttr.Port), MACPath: path.At(nicAttr.MAC),
	}
}

func (m Model) hasDefects() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(m.NICs.Items())), func(nic NIC) bool { return nic.Defects.IsKnown() })
}

// reshapesPort reports whether going from one NIC to the other writes to a managed port. The engine does, whenever it plugs a NIC in.
func reshapesPort(before, after NIC) bool {
	changed := nicSchema.Changed(before, after)
	return port.Differs(before.Port, after.Port) ||
		after.hasPort() && changed.Has(replugging, nicAttr.ProfileID, nicAttr.Plugged, nicAttr.Linked, nicAttr.Defects)
}

// takesNewMAC reports whether a NIC that may have a port, and keeps it, gets another MAC address.
func takesNewMAC(before, after NIC) bool { return before.MAC.IsKnown() && after.MAC != before.MAC }

func validatePorts(config Model, d *schema.Diagnostics) {
	owners := map[port.FixedIP]string{}
	for _, name := range config.NICs.Keys() {
		nic := config.NICs.Items()[name]
		fixed := nic.Port.Get().FixedIP.Get()
		if owner, taken := owners[fixed]; taken && fixed.SubnetID.IsKnown() && fixed.Address.IsKnown() {
			d.Errorf(nic.named(name).Path.At(port.Schema.Fields.FixedIP), contradiction,
				"%s is the fixed address of both %s and %s. Give each NIC its own.", fixed.Address.Get(), owner, name)
		}
		owners[fixed] = name
	}
}

func planPorts(p *lifecycle.Plan[Model]) {
	for name, after := range p.Planned.NICs.Items() {
		before, existed := p.Prior.NICs.Items()[name]
		if existed && before.ProfileID != after.ProfileID {
			after.Port = port.Rewired(p.Config.NICs.Items()[name].Port, after.Port, after.ProfileID)
		}
		after.Defects = northbound.Defects{}
		p.Planned.NICs = p.Planned.NICs.With(name, after)
		port.Warn(p.Diagnostics, after.named(name), before.Port.Get(), after.Port.Get())
	}
}

func (q *inquiry) ports(ctx context.Context) (err error) {
	for _, name := range q.Planned.NICs.Keys() {
		before, after := q.Prior.NICs.Items()[name], q.Planned.NICs.Items()[name]
		switch {
		case err != nil || !q.Planned.NICs.Get()[name].IsKnown() || after.Port.IsUnknown():
		case reshapesPort(before, after):
			err = port.Check(ctx, q.Ports, q.Diagnostics, after.named(name), before.Port.Get(), q.Config.NICs.Items()[name].Port.Get())
		case takesNewMAC(before, after):
			err = port.CheckNewMAC(ctx, q.Ports, q.Diagnostics, after.named(name))
		}
	}
	return err
}

// unlinked refuses the change that would have to plug in a NIC on an SDN network without its link.
func (q *inquiry) unlinked(ctx context.Context) error {
	for name, after := range q.Planned.NICs.Items() {
		before, existed := q.Prior.NICs.Items()[name]
		replugs := q.Prior.isActive() && nicSchema.Changed(before, after).Has(replugging, nicAttr.ProfileID, nicAttr.Linked)
		if !existed || !after.ProfileID.IsKnown() || after.Linked.Or(true) || !after.Plugged.Get() || before.Plugged.Get() && !replugs {
			continue
		}
		network, err := q.Networks.OfProfile(ctx, after.ProfileID.Get())
		if err != nil {
			return client.UnlessGone(err)
		}
		if network.ExternalProvider != nil {
			q.Errorf(nicPath(name).At(nicAttr.Linked), "NIC cannot be unlinked", "The engine plugs a NIC into an SDN network only "+
				"with its link, and this change of %s has to plug it in. Set plugged = false instead of linked = false, "+
				"or unlink it once an earlier apply has stopped the VM.", name)
		}
	}
	return nil
}

func observePorts(ctx context.Context, e engine, m *Model, r *lifecycle.Read[Model]) (err error) {
	for name, nic := range m.NICs.Items() {
		prior, isManaged := r.Prior.NICs.Items()[name]
		reading := port.Reading{
			NIC: nic.named(name), Prior: prior.Port, Found: r.Fill != schema.FillNone, Imported: r.Prior.Imported.Or(true),
			PriorMAC: prior.MAC.Get(), PriorDefects: prior.Defects.Items(), Diagnostics: r.Diagnostics,
		}
		var defects []string
		if nic.Port, defects, err = reading.Read(ctx, e.Ports); err != nil {
			return lifecycle.Blame(reading.NIC.Path, lifecycle.While("reading the SDN port of NIC "+name, err))
		}
		if isManaged || reading.Found {
			nic.Defects = northbound.DefectsOf(defects)
		}
		m.NICs = m.NICs.With(name, nic)
	}
	return nil
}

// shapePort brings the port of a NIC to its planned settings, once the engine has the NIC as planned.
func (j nicEditor) shapePort(ctx context.Context, name string) error {
	before, after := j.State.NICs.Items()[name], j.Planned.NICs.Items()[name]
	reshapes := reshapesPort(before, after) || j.undone && after.hasPort() // the undo of a stateless run deletes ports
	if !reshapes && !takesNewMAC(before, after) && !before.Defects.IsKnown() {
		return nil
	}
	nics, err := j.NICs.List(ctx, j.id)
	if err != nil {
		return lifecycle.While("reading its NICs", err)
	}
	nic := nicsOf(nics).Items()[name].named(name)
	if !reshapes {
		return port.Follow(ctx, j.Ports, j.Diagnostics, nic)
	}
	return port.Apply(ctx, j.Ports, nic, before.Port.Get(), after.Port.Get(), j.Config.NICs.Items()[name].hasPort())
}

// plug plugs a NIC into a running VM with its port ready, so that the guest never meets a default one.
// It plugs it whatever becomes of the port, if the guest had it before.
func (j nicEditor) plug(ctx context.Context, name, id string, hadIt bool) error {
	unready := j.shapePort(ctx, name)
	if unready != nil && !hadIt {
		return unready
	}
	err := j.updateNIC(ctx, id, compute.NIC{Plugged: new(true)})
	return errors.Join(unready, lifecycle.While("plugging it in", err))
}

// repairPorts undoes what a start has done to the ports.
func (j nicEditor) repairPorts(ctx context.Context, d *schema.Diagnostics) (err error) {
	var have map[string]NIC
	for name, nic := range j.State.NICs.Items() {
		if !nic.hasPort() {
			continue
		}
		if have == nil {
			nics, err := j.NICs.List(ctx, j.id)
			if err != nil {
				return lifecycle.While("reading its NICs", err)
			}
			have = nicsOf(nics).Items()
		}
		if actual, exists := have[name]; exists {
			err = errors.Join(err, port.Repair(ctx, j.Ports, d, actual.named(name), nic.Port.Get()))
		}
	}
	return err
}

// releasePorts frees the addresses and the security groups that a VM's managed ports hold.
func releasePorts(ctx context.Context, e engine, vm *compute.VM, managed Model) (err error) {
	for name, nic := range nicsOf(vm.NICs.All()).Items() {
		if managed.NICs.Items()[name].hasPort() {
			err = errors.Join(err, lifecycle.While("deleting the SDN port of NIC "+name, e.SDN.DeleteNICPort(ctx, nic.ID.Get())))
		}
	}
	return err
}
