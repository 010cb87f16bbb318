// Package port is the sdn_port of a VM's NIC: its settings, and how they are read from and written to the port.
package port

import (
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/sdn/orphan"
	"terraform-provider-zvirt/schema"
)

// Port is an sdn_port.
type Port struct {
	Secured     schema.Bool
	GroupIDs    schema.Set[string]
	FixedIP     schema.Value[FixedIP]
	MACLearning schema.Bool
}

// FixedIP is an address that a port keeps.
type FixedIP struct{ SubnetID, Address schema.String }

var fixedIPSchema = schema.Declare("", func(f *FixedIP) schema.Fields {
	return schema.Fields{
		schema.Attr(&f.SubnetID, "subnet_id", "The subnet of the NIC's network.", schema.Required, schema.UUID),
		schema.Attr(&f.Address, "ip_address", "A free address of that subnet.", schema.Required, schema.IP),
	}
})

var fixedIPAttr = fixedIPSchema.Fields

// Schema declares a Port.
var Schema = schema.Declare("", func(p *Port) schema.Fields {
	return schema.Fields{
		schema.Attr(&p.Secured, "security_groups_enabled",
			"Whether the port passes only what its security groups allow, and only from its own MAC address. "+
				"If unset, true where `security_group_ids` has any, and otherwise as the network says.", schema.Unmanaged),
		schema.Attr(&p.GroupIDs, "security_group_ids",
			"All of the port's security groups. The built-in `Default` if unset.", schema.Unmanaged, schema.UUID),
		schema.Attr(&p.FixedIP, "fixed_ip", "The address that DHCP gives the guest. "+
			"A running guest takes a new one when it renews its lease.", fixedIPSchema, schema.Unmanaged),
		schema.Attr(&p.MACLearning, "mac_learning", "Lets the guest use any MAC address, as nested VMs need. "+
			"Security groups still apply. It needs [access to OVN](../guides/networks.md#access).", schema.Unmanaged),
	}
})

var attr = Schema.Fields

// Engine is the parts of the client that ports use.
type Engine struct {
	Run      *lifecycle.Run
	SDN      *sdn.Client
	OVN      ovn.Northbound
	Locator  *sdn.Locator
	NICs     compute.NICs
	Networks network.Networks
	Orphans  orphan.Ports
}

// NIC is the NIC that a port belongs to.
type NIC struct {
	ID, Name, MAC, ProfileID string
	// Path and MACPath are where the manifest has its sdn_port and its mac.
	Path, MACPath schema.Path

	// hidesDefault has a port that is gone made anew in the group Default too, unseen, as it was.
	hidesDefault bool
}

func (n NIC) paths() mapping.Paths {
	return mapping.Paths{
		"sdn_port": n.Path, "network_id": n.Path, "mac": n.MACPath, "security_group_ids": n.Path.At(attr.GroupIDs),
		"subnet_id": n.Path.At(attr.FixedIP, fixedIPAttr.SubnetID), "ip_address": n.Path.At(attr.FixedIP, fixedIPAttr.Address),
	}
}

// Address names the fixed address among all subnets, or is null.
func (p Port) Address() schema.String {
	if fixed := p.fixedIP(); fixed != nil {
		return schema.Known(fixed.SubnetID + "/" + fixed.Address)
	}
	return schema.String{}
}

// fixedIP returns nil unless the address is wholly known.
func (p Port) fixedIP() *sdn.FixedIP {
	fixed := p.FixedIP.Get()
	if !fixed.SubnetID.IsKnown() || !fixed.Address.IsKnown() {
		return nil
	}
	return &sdn.FixedIP{SubnetID: fixed.SubnetID.Get(), Address: fixed.Address.Get()}
}

// Differs reports whether any setting changes between two ports, or may.
func Differs(before, after schema.Value[Port]) bool {
	return after.IsUnknown() || len(Schema.Changed(before.Get(), after.Get())) > 0
}
