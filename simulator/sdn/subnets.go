package sdn

import (
	"cmp"
	"net/netip"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

const (
	subnetName    = "ovirt_name"
	subnetNetwork = "ovirt_network_id"
	subnetRouter  = "gateway_router"
	addressMode   = "ovirt_ipv6_address_mode"
	stateful      = "dhcpv6-stateful"
	stateless     = "dhcpv6-stateless"
	leaseTime     = "86400"
	dhcpServerMAC = "02:00:00:00:00:00"
)

type subnetInput struct {
	Name      string   `json:"name"`
	NetworkID string   `json:"network_id"`
	CIDR      string   `json:"cidr"`
	Version   int      `json:"ip_version"`
	Gateway   string   `json:"gateway_ip"`
	DNS       []string `json:"dns_nameservers"`
	DHCP      *bool    `json:"enable_dhcp"`
	Mode      string   `json:"ipv6_address_mode"`
}

func (db *state) subnet(id string) (*subnetRow, error) {
	if subnet := db.subnets[strings.ToLower(id)]; subnet != nil {
		return subnet, nil
	}
	return nil, notFound("Cannot find DHCP_Options with uuid=%s", id)
}

func (db *state) subnetOf(network *switchRow) *subnetRow {
	return db.subnets.find(func(subnet *subnetRow) bool { return subnet.ExternalIDs[subnetNetwork] == network.UUID })
}

func (s *subnetRow) prefix() netip.Prefix {
	prefix, _ := netip.ParsePrefix(s.CIDR)
	return prefix
}

func (s *subnetRow) isIPv6() bool { return s.prefix().Addr().Is6() }

// gatewayColumn holds the key "router". DHCPv6 has no such option.
func (s *subnetRow) gatewayColumn() map[string]string {
	if s.isIPv6() {
		return s.ExternalIDs
	}
	return s.Options
}

func (s *subnetRow) gateway() string { return s.gatewayColumn()["router"] }

func (s *subnetRow) set(wanted subnetInput) {
	setIfGiven(s.ExternalIDs, subnetName, wanted.Name)
	setIfGiven(s.gatewayColumn(), "router", wanted.Gateway)
	if len(wanted.DNS) > 0 {
		setIfGiven(s.Options, "dns_server", wanted.DNS[0])
	}
}

func lastAddress(prefix netip.Prefix) netip.Addr {
	bytes := prefix.Addr().AsSlice()
	for bit := prefix.Bits(); bit < 8*len(bytes); bit++ {
		bytes[bit/8] |= 0x80 >> (bit % 8)
	}
	last, _ := netip.AddrFromSlice(bytes)
	return last
}

func renderSubnet(subnet *subnetRow) (object, error) {
	prefix := subnet.prefix().Masked()
	out := object{
		"id": subnet.UUID, "cidr": subnet.CIDR, "network_id": subnet.ExternalIDs[subnetNetwork], "ip_version": 4,
		"tenant_id": tenantID, "enable_dhcp": true, "dns_nameservers": strings.Fields(subnet.Options["dns_server"]),
		"allocation_pools": []object{{"start": prefix.Addr().Next().Next(), "stop": lastAddress(prefix)}},
	}
	if subnet.isIPv6() {
		out["ip_version"], out["ipv6_address_mode"] = 6, subnet.ExternalIDs[addressMode]
	}
	out.copyPresent("name", subnet.ExternalIDs, subnetName)
	out.copyPresent("gateway_ip", subnet.gatewayColumn(), "router")
	return out, nil
}

func (db *state) listSubnets() ([]object, error) { return renderAll(db.subnets.all(), renderSubnet) }

func (db *state) readSubnet(id string) (object, error) {
	subnet, err := db.subnet(id)
	if err != nil {
		return nil, err
	}
	return renderSubnet(subnet)
}

func decodeNewSubnet(in input) (wanted subnetInput, err error) {
	if err := in.decode(&wanted); err != nil {
		return wanted, err
	}
	prefix, unparsable := netip.ParsePrefix(wanted.CIDR)
	switch {
	case wanted.DHCP != nil && !*wanted.DHCP:
		return wanted, badRequest("")
	case !in.has("ip_version"):
		return wanted, badRequest("Missing 'ip_version' attribute")
	case !in.has("cidr") || !in.has("network_id"):
		return wanted, in.require("cidr", "network_id")
	case unparsable != nil:
		return wanted, crash("invalid IPNetwork %s", wanted.CIDR)
	case wanted.Version != 4 && wanted.Version != 6, prefix.Addr().Is4() != (wanted.Version == 4):
		return wanted, badRequest("The provided ip_version [%d] does not match the supplied CIDR %s", wanted.Version, wanted.CIDR)
	case wanted.Mode != "" && wanted.Mode != stateful && wanted.Mode != stateless:
		return wanted, badRequest("Setting ipv6_address_mode value to %s is not supported", wanted.Mode)
	case wanted.Mode == stateless && prefix.Bits() != 64:
		return wanted, badRequest("The prefix of a stateless subnet must be 64 bits long")
	}
	return wanted, nil
}

func (db *state) createSubnet(in input) (object, error) {
	wanted, err := decodeNewSubnet(in)
	if err != nil {
		return nil, err
	}
	network, err := db.network(wanted.NetworkID)
	if err != nil {
		return nil, badRequest("Subnet can not be created, network %s does not exist", wanted.NetworkID)
	}
	if db.subnetOf(network) != nil {
		return nil, badRequest("Unable to create more than one subnet for network %s", network.UUID)
	}
	subnet := &subnetRow{UUID: uuid.NewString(), CIDR: wanted.CIDR, ExternalIDs: map[string]string{subnetNetwork: network.UUID}}
	if subnet.isIPv6() {
		subnet.Options = map[string]string{"server_id": dhcpServerMAC}
		subnet.ExternalIDs[addressMode] = cmp.Or(wanted.Mode, stateful)
		network.OtherConfig["ipv6_prefix"] = subnet.prefix().Masked().Addr().String()
	} else {
		subnet.Options = map[string]string{
			"server_id": subnet.prefix().Addr().String(), "server_mac": dhcpServerMAC,
			"lease_time": leaseTime, "mtu": strconv.Itoa(network.mtu()),
		}
		network.OtherConfig["subnet"] = wanted.CIDR
	}
	subnet.set(wanted)
	db.subnets[subnet.UUID] = subnet
	return renderSubnet(subnet)
}

func (db *state) updateSubnet(id string, in input) (object, error) {
	var wanted subnetInput
	editable := []string{"name", "gateway_ip", "dns_nameservers", "enable_dhcp", "allocation_pools", "host_routes"}
	if err := in.decodeStrictly(&wanted, editable...); err != nil {
		return nil, err
	}
	if wanted.DHCP != nil && !*wanted.DHCP {
		return nil, badRequest("")
	}
	subnet, err := db.subnet(id)
	if err != nil {
		return nil, err
	}
	subnet.set(wanted)
	subnet.Options["lease_time"], subnet.Options["server_mac"] = leaseTime, dhcpServerMAC // with these, DHCPv6 fails
	return renderSubnet(subnet)
}

// deleteSubnet does not notice a router's gateway on the subnet.
func (db *state) deleteSubnet(id string) error {
	subnet, err := db.subnet(id)
	if err != nil {
		return err
	}
	if router := subnet.ExternalIDs[subnetRouter]; router != "" {
		return badRequest("Unable to delete subnet %s because it is connected to router %s. "+
			"Please disconnect the subnet from the router first.", id, router)
	}
	delete(db.subnets, subnet.UUID)
	return nil
}
