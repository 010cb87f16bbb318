package sdnport

import (
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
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

var fixedIPSchema = schema.Declare("", func(f *FixedIP) []*schema.Attribute {
	return []*schema.Attribute{
		schema.Attr(&f.SubnetID, "subnet_id", "The subnet of the NIC's network.", schema.Required, schema.UUID),
		schema.Attr(&f.Address, "ip_address", "A free address of that subnet.", schema.Required, schema.IP),
	}
})

// Schema declares a Port.
var Schema = schema.Declare("", func(p *Port) []*schema.Attribute {
	return []*schema.Attribute{
		schema.Attr(&p.Secured, "security_groups_enabled", "Whether the port passes only what its security groups allow, and only from its own MAC address. "+
			"If unset, true where `security_group_ids` has any, and otherwise as the network says.", schema.Unmanaged),
		schema.Attr(&p.GroupIDs, "security_group_ids", "All of the port's security groups. The built-in `Default` if unset.", schema.Unmanaged, schema.UUID),
		schema.Attr(&p.FixedIP, "fixed_ip", "The address that DHCP gives the guest. A running guest takes a new one when it renews its lease.", fixedIPSchema, schema.Unmanaged),
		schema.Attr(&p.MACLearning, "mac_learning", "Lets the guest use any MAC address, as nested VMs need. Security groups still apply. It needs OVN access.", schema.Unmanaged),
	}
})

// NIC is the NIC that a port belongs to.
type NIC struct {
	ID, Name, MAC, ProfileID string
}

// Path is that of the NIC's sdn_port.
func (n NIC) Path() schema.Path { return schema.At("nic").Key(n.Name).At("sdn_port") }

func (n NIC) fields() resources.Fields {
	return resources.Fields{
		"sdn_port": n.Path(), "security_group_ids": n.Path().At("security_group_ids"), "mac": schema.At("nic").Key(n.Name).At("mac"), "network_id": n.Path(),
		"subnet_id": n.Path().At("fixed_ip", "subnet_id"), "ip_address": n.Path().At("fixed_ip", "ip_address"),
	}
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
