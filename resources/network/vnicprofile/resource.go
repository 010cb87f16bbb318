// Package vnicprofile is zvirt_vnic_profile.
package vnicprofile

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/network/wired"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	DataCenters  site.DataCenters
	Networks     network.Networks
	VNICProfiles network.VNICProfiles
	Machines     wired.Machines
}

// Resource is zvirt_vnic_profile.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_vnic_profile", Noun: "vNIC profile", Schema: declared,
	Validate: validate, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Uses: uses, Users: users, Rename: rename,
	Import: importProfile, Conflict: conflict, Moves: moves,
}

const (
	undelivered       = " Running NICs do not get a change, and the plan names their VMs."
	noFilter          = "none"
	enabled, disabled = "enabled", "disabled"
)

type model struct {
	lifecycle.Meta
	Name, Description, NetworkID schema.String
	Filter, QoSID                schema.String
	PortMirroring, PassThrough   schema.Bool
	Properties                   schema.Map[string]
}

var declared = lifecycle.Declare("How a NIC joins a network. Users who are no administrators need the role "+
	"VnicProfileUser on it. Destroying it is refused while a NIC uses it.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The profile's name, unique on its network.", schema.Required, schema.MaxLength(256),
			schema.Matches(`\S(.*\S)?`, "must not be empty, nor begin or end with a space"), schema.Text),
		schema.Attr(&m.NetworkID, "network_id", "The network.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, schema.Text, schema.MaxLength(4000)),
		schema.Attr(&m.Filter, "network_filter", "The name of a traffic filter, such as `clean-traffic`, or `none`. "+
			"The engine's default is `vdsm-no-mac-spoofing`."+undelivered, schema.Inherited, format.Name(256)),
		schema.Attr(&m.QoSID, "qos_id", "A network QoS of the data center, which limits bandwidth."+undelivered,
			schema.Unmanaged, schema.UUID),
		schema.Attr(&m.PortMirroring, "port_mirroring", "Whether NICs get a copy of the network's traffic on their host. "+
			"It cannot change while a NIC uses the profile.", schema.Unmanaged),
		schema.Attr(&m.PassThrough, "pass_through", "Whether NICs get a virtual function of the host's card (SR-IOV). "+
			"It cannot change while a NIC uses the profile.", schema.Unmanaged),
		schema.Attr(&m.Properties, "custom_properties", "Device properties that the engine is configured to accept. "+
			"As installed it accepts only `SecurityGroups`."+undelivered, schema.Unmanaged,
			schema.Matches(`[^;]+`, `must not be empty or hold ";", by which the engine separates properties`), schema.Text),
	}
})

var attr = declared.Fields

func link(direction mapping.Direction, m *model, profile *network.VNICProfile) {
	mapping.Link(direction, &m.Name, &profile.Name)
	mapping.LinkOr(direction, &m.Description, &profile.Description, "")
	mapping.LinkRef(direction, &m.NetworkID, &profile.Network)
	mapping.LinkRef(direction, &m.QoSID, &profile.QoS)
	mapping.LinkOr(direction, &m.PortMirroring, &profile.PortMirroring, false)
}

func fromEngine(ctx context.Context, e engine, profile *network.VNICProfile) (m model, err error) {
	link(mapping.FromEngine, &m, profile)
	m.PassThrough, m.Properties = schema.Known(client.Value(profile.PassThrough).Mode == enabled), schema.MapOf[string](nil)
	for _, property := range client.Value(profile.Properties).Items {
		m.Properties = m.Properties.With(property.Name, property.Value)
	}
	m.Filter, err = filterName(ctx, e, profile.Filter.RefID())
	return m, err
}

func toEngine(ctx context.Context, e engine, m model) (profile network.VNICProfile, err error) {
	link(mapping.ToEngine, &m, &profile)
	if m.PassThrough.Get() {
		profile.PassThrough = &network.PassThrough{Mode: enabled}
	} else if m.PassThrough.IsKnown() {
		profile.PassThrough = &network.PassThrough{Mode: disabled}
	}
	if m.Properties.IsKnown() {
		profile.Properties = &client.Properties{}
	}
	for _, key := range m.Properties.Keys() {
		profile.Properties.Items = append(profile.Properties.Items, client.Property{Name: key, Value: m.Properties.Get()[key].Get()})
	}
	if !m.Filter.IsKnown() {
		return profile, nil
	}
	filters, err := allFilters(ctx, e)
	if err != nil {
		return profile, err
	}
	filter, err := filterNamed(filters, m.Filter.Get())
	profile.Filter = &client.Ref{ID: filter.ID}
	return profile, lifecycle.Blame(attr.Filter, err)
}
