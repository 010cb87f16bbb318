package hostnetwork

import (
	"net/netip"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/schema"
)

const (
	none   = "none"
	static = "static"
)

// family is the attributes of one IP version.
type family struct {
	version                    string
	protocol, address, gateway *schema.String
}

func (m *model) families() []family {
	return []family{{"v4", &m.Protocol, &m.Address, &m.Gateway}, {"v6", &m.Protocol6, &m.Address6, &m.Gateway6}}
}

func addressRule(isOfFamily func(netip.Addr) bool, example string) schema.Option {
	return schema.All(
		schema.Satisfies(func(text string) bool {
			prefix, err := netip.ParsePrefix(text)
			return err == nil && isOfFamily(prefix.Addr())
		}, "must be an address with the length of its prefix, such as "+example),
		schema.Canonical(func(text string) string {
			if prefix, err := netip.ParsePrefix(text); err == nil {
				return prefix.String()
			}
			return text
		}))
}

func validate(config model, d *schema.Diagnostics) {
	for i, f := range config.families() {
		at, name := attr.families()[i], "ip"+f.version
		prefix, _ := netip.ParsePrefix(f.address.Get())
		gateway, _ := netip.ParseAddr(f.gateway.Get())
		switch isStatic := f.protocol.Get() == static; {
		case isStatic && f.address.IsNull():
			d.Errorf(*at.address, "No address", "A static %s_boot_protocol needs %[1]s_address.", name)
		case !isStatic && !f.protocol.IsUnknown() && (f.address.IsKnown() || f.gateway.IsKnown()):
			d.Errorf(*at.protocol, "The address would not be used",
				`%s_address and %[1]s_gateway need %[1]s_boot_protocol = "static".`, name)
		case prefix.IsValid() && gateway.IsValid() && !prefix.Contains(gateway) && !gateway.IsLinkLocalUnicast():
			d.Errorf(*at.gateway, "Gateway out of reach", "%s_gateway must lie in %s.", name, prefix.Masked())
		}
	}
}

// assignments has both IP versions, since the engine resets one that is left out.
func (m *model) assignments() *site.Assignments {
	var all site.Assignments
	for _, f := range m.families() {
		assignment := site.Assignment{Method: f.protocol.Or(none), IP: site.IP{Version: f.version}}
		if assignment.Method == static {
			assignment.IP.Address, assignment.IP.Netmask, _ = strings.Cut(f.address.Get(), "/")
			assignment.IP.Gateway = f.gateway.Get()
		}
		all.Items = append(all.Items, assignment)
	}
	return &all
}

func (m *model) assign(assignments []site.Assignment) {
	for _, f := range m.families() {
		*f.protocol = schema.Known(none)
		for _, a := range assignments {
			if a.IP.Version != f.version || a.Method == "" {
				continue
			}
			if *f.protocol = schema.Known(a.Method); a.Method == static {
				*f.address = schema.Known(a.IP.Prefix())
			}
			if a.Method == static && a.IP.Gateway != "::" { // how a host says that it has none
				*f.gateway = schema.NonZero(a.IP.Gateway)
			}
		}
	}
}

// reported returns the addresses that a host really has in a network.
func reported(w site.Wiring, networkID string) []site.Assignment {
	for _, nic := range w.NICs {
		if nic.Network.RefID() == networkID {
			return []site.Assignment{{Method: nic.BootProtocol, IP: ipOf(nic.IP, "v4")},
				{Method: nic.IPv6Protocol, IP: ipOf(nic.IPv6, "v6")}}
		}
	}
	return nil
}

func ipOf(ip *site.IP, version string) site.IP {
	found := client.Value(ip)
	found.Version = version
	return found
}
