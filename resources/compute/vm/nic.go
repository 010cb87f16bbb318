package vm

import (
	"regexp"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/resources/sdn/port"
	"terraform-provider-zvirt/schema"
)

// NIC is an element of the nic map.
type NIC struct {
	Interface, ProfileID, MAC schema.String
	Linked, Plugged, Synced   schema.Bool
	ID                        schema.String
	IPAddresses               schema.List[string]
	Port                      schema.Value[port.Port]
	FilterParameters          schema.Set[FilterParameter]
	Defects                   northbound.Defects
}

var nicSchema = schema.Declare("", func(n *NIC) schema.Fields {
	const unplugs = " On a running VM, a change unplugs the NIC for a moment."
	return schema.Fields{
		schema.Attr(&n.Interface, "interface", "The model of card, `virtio` for a new NIC."+unplugs,
			schema.OneOf("virtio", "e1000", "e1000e", "rtl8139", "rtl8139_virtio", "spapr_vlan", "pci_passthrough"), schema.Inherited),
		schema.Attr(&n.ProfileID, "vnic_profile_id", "The vNIC profile, and with it the network.", schema.Unmanaged, schema.UUID),
		schema.Attr(&n.MAC, "mac", "The MAC address, from the cluster's pool for a new NIC."+unplugs, schema.Inherited, schema.MAC),
		schema.Attr(&n.Linked, "linked", "Whether the cable is in.", schema.Default(true)),
		schema.Attr(&n.Plugged, "plugged", "Whether the guest sees the card.", schema.Default(true)),
		schema.Attr(&n.Port, "sdn_port", "The NIC's port on an SDN network. It is set before the first boot, "+
			"and again after each start that the provider makes.", port.Schema, schema.Unmanaged),
		schema.Attr(&n.FilterParameters, "filter_parameters", "All the values that the NIC gives to the network filter of its profile, "+
			"such as each `IP` that `clean-traffic` lets the guest use."+unplugs, filterParameterSchema, schema.Unmanaged),
		schema.Attr(&n.ID, "id", "The NIC's id.", schema.Computed),
		schema.Attr(&n.IPAddresses, "ip_addresses", "The addresses that the guest reports for this NIC.", schema.Computed),
		schema.Attr(&n.Synced, "synced", "False while the running NIC lacks a change to its profile or network, such as a filter "+
			"or an MTU. It gets that when it is unplugged and plugged in again, or the VM restarts.", schema.Computed),
		northbound.DefectsAttr(&n.Defects),
	}
})

var nicAttr = nicSchema.Fields

// replugging is what a running VM takes only as its NIC is plugged in.
var replugging = schema.FieldsOf(nicAttr.Interface, nicAttr.MAC, nicAttr.FilterParameters)

func nicPath(name string) schema.Path { return schema.At(attr.NICs).Key(name) }

func linkNIC(d mapping.Direction, n *NIC, nic *compute.NIC) {
	mapping.Link(d, &n.Interface, &nic.Interface)
	mapping.LinkRef(d, &n.ProfileID, &nic.Profile)
	mapping.Link(d, &n.MAC, &nic.MAC)
	mapping.LinkOr(d, &n.Linked, &nic.Linked, true)
	mapping.LinkOr(d, &n.Plugged, &nic.Plugged, true)
}

func nicOf(nic compute.NIC) NIC {
	n := NIC{ID: schema.Known(nic.ID), IPAddresses: addressList(nic.Addresses()), Synced: schema.FromPtr(nic.Synced)}
	linkNIC(mapping.FromEngine, &n, &nic)
	return n
}

func (n NIC) toEngine() (nic compute.NIC) {
	linkNIC(mapping.ToEngine, &n, &nic)
	return nic
}

func nicsOf(nics []compute.NIC) schema.Map[NIC] {
	byName := make(map[string]NIC, len(nics))
	for _, nic := range nics {
		byName[client.Value(nic.Name)] = nicOf(nic)
	}
	return schema.MapOf(byName)
}

var nicName = regexp.MustCompile(`^[0-9a-zA-Z._-]{1,50}$`)

func validateNICs(config Model, d *schema.Diagnostics) {
	owners := map[string]string{}
	for _, name := range config.NICs.Keys() {
		path := nicPath(name)
		if !nicName.MatchString(name) {
			d.Errorf(path, "Invalid NIC name", `The key of %s must be from 1 to 50 Latin letters, digits, ".", "_" and "-".`, path)
		}
		mac := config.NICs.Get()[name].Get().MAC
		if owner, taken := owners[mac.Get()]; taken && mac.IsKnown() {
			d.Errorf(path.At(nicAttr.MAC), contradiction, "%s is also the MAC address of %s. Give each NIC its own.",
				path.At(nicAttr.MAC), owner)
		}
		owners[mac.Get()] = name
	}
}

// editedNICs maps the name of each NIC that a change adds, removes or edits to the attributes that differ.
func editedNICs(c *lifecycle.Change[Model]) map[string]schema.Fields {
	edited := map[string]schema.Fields{}
	dropped := nicNames.dropped(c)
	for _, name := range union(dropped, c.Planned.NICs.Keys()...) {
		changed := nicSchema.Changed(c.Prior.NICs.Items()[name], c.Planned.NICs.Items()[name])
		changed = changed.Without(nicAttr.ID, nicAttr.IPAddresses, nicAttr.Synced, nicAttr.Defects)
		if len(changed) > 0 || slices.Contains(dropped, name) || c.Planned.NICs.Get()[name].IsUnknown() {
			edited[name] = changed
		}
	}
	return edited
}

// refuseFrozenNICs is for a VM that is left suspended or paused while its NICs change. Their SDN ports can.
func refuseFrozenNICs(p *lifecycle.Plan[Model]) {
	status := compute.VMStatus(p.Prior.Status.Get())
	if status != compute.VMSuspended && status != compute.VMPaused || shutsDown(&p.Change) {
		return
	}
	for name, changed := range editedNICs(&p.Change) {
		before, after := p.Prior.NICs.Items()[name], p.Planned.NICs.Items()[name]
		isKept := slices.Contains(p.Planned.NICs.Keys(), name)
		if isKept && nicSchema.Unmet(after, before).Has(changed.Without(nicAttr.Port)) {
			p.Errorf(nicPath(name), "NICs cannot change now", "VM %s is %s, and its NICs change only while "+
				"it is up or down. Resume or stop it first, in an apply of its own.", p.Prior.label(""), status)
			return
		}
	}
}

func planNICs(p *lifecycle.Plan[Model]) {
	if p.Planned.NICs.IsUnknown() {
		p.Warnf(attr.NICs, "NICs may be removed", "The nic map of VM %s is not known yet. "+
			"Apply removes each NIC that it turns out to lack.", p.Prior.label(""))
		return
	}
	if removed := nicNames.dropped(&p.Change); len(removed) > 0 {
		advice := "The nic map is the VM's whole set of NICs: declare a NIC to keep it, or set keep_other_nics = true."
		if p.Planned.KeepOtherNICs.Get() {
			advice = "keep_other_nics spares only NICs that the nic map has never named."
		}
		p.Warnf(attr.NICs, "NIC will be removed", "VM %s loses %s, with the MAC address. %s",
			p.Prior.label(""), schema.Join(removed), advice)
	}
	if released := nicNames.released(&p.Change); len(released) > 0 {
		p.Warnf(attr.KeepOtherNICs, "NIC stays", "VM %s keeps %s, which only leaves the nic map (keep_other_nics).",
			p.Prior.label(""), schema.Join(released))
	}
	for _, name := range only(p.Planned.NICs.Keys(), p.Prior.NICs.Keys()...) {
		before, after := p.Prior.NICs.Items()[name], p.Planned.NICs.Items()[name]
		if changed := nicSchema.Changed(before, after).Only(replugging); len(changed) > 0 &&
			p.Prior.PowerState.Get() == up && before.Plugged.Get() && after.Plugged.Get() {
			p.Warnf(nicPath(name), "NIC will be unplugged for a moment",
				"To change its %s, %s of the running VM %s is unplugged and plugged in again.",
				changed, name, p.Prior.label(""))
		}
	}
}
