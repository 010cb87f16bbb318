package sdn

import (
	"cmp"
	"crypto/rand"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/google/uuid"
)

const (
	portName       = "ovirt_nic_name"
	portDevice     = "ovirt_device_id"
	portOwner      = "ovirt_device_owner"
	portGroups     = "ovirt_security_groups"
	routerType     = "router"
	unknownAddress = "unknown"
)

type fixedIP struct {
	SubnetID string `json:"subnet_id"`
	Address  string `json:"ip_address"`
}

type portInput struct {
	NetworkID string    `json:"network_id"`
	Name      string    `json:"name"`
	MAC       string    `json:"mac_address"`
	DeviceID  string    `json:"device_id"`
	Owner     string    `json:"device_owner"`
	FixedIPs  []fixedIP `json:"fixed_ips"`
	Secured   *bool     `json:"port_security_enabled"`
	Groups    []string  `json:"security_groups"`
}

func decodePort(in input) (wanted portInput, err error) {
	if err := in.decode(&wanted); err != nil {
		return wanted, badRequest("%v", err)
	}
	if _, err := net.ParseMAC(wanted.MAC); err != nil && wanted.MAC != "" {
		return wanted, badRequest("Invalid input for mac_address. Reason: '%s' is not a valid MAC address.", wanted.MAC)
	}
	if len(wanted.FixedIPs) > 1 {
		return wanted, badRequest("Specifying more then one fixed_ips value is not allowed")
	}
	for _, fixed := range wanted.FixedIPs {
		if _, err := netip.ParseAddr(fixed.Address); err != nil && (fixed.Address != "" || fixed.SubnetID == "") {
			return wanted, badRequest("Invalid IP address: %s", fixed.Address)
		}
	}
	return wanted, nil
}

func randomMAC() string {
	mac := make(net.HardwareAddr, 6)
	rand.Read(mac)
	mac[0] = 2
	return mac.String()
}

// word returns the nth word of the first address, the only one that the API looks at.
func (p *portRow) word(n int) string {
	if len(p.Addresses) == 0 {
		return ""
	}
	return append(strings.Fields(p.Addresses[0]), "", "")[n]
}

func (p *portRow) mac() string     { return p.word(0) }
func (p *portRow) isDynamic() bool { return p.word(1) == "dynamic" }

func (db *state) portIP(port *portRow) (ip string) {
	switch leg := db.routerPortOf(port); {
	case leg != nil:
		ip, _, _ = strings.Cut(leg.Networks[0], "/")
	case !port.isDynamic():
		ip = port.word(1)
	case port.DynamicAddresses != nil:
		_, ip, _ = strings.Cut(*port.DynamicAddresses, " ")
	}
	return ip
}

func (db *state) port(id string) (*portRow, error) {
	if port := db.ports.find(func(port *portRow) bool { return port.Name == id }); port != nil {
		return port, nil
	}
	return nil, notFound("Cannot find Logical_Switch_Port with name=%s", id)
}

func (db *state) networkOf(port *portRow) *switchRow {
	return db.switches.find(func(network *switchRow) bool { return slices.Contains(network.Ports, port.UUID) })
}

// newPort gives the port an id, which is its row's name and not its row's UUID.
func (db *state) newPort(network *switchRow, name string) *portRow {
	port := &portRow{
		UUID: uuid.NewString(), Name: uuid.NewString(),
		Options: map[string]string{}, ExternalIDs: map[string]string{portName: name},
	}
	db.ports[port.UUID] = port
	network.Ports = with(network.Ports, port.UUID)
	return port
}

func (db *state) dropPort(port *portRow) {
	network := db.networkOf(port)
	network.Ports = without(network.Ports, port.UUID)
	for _, group := range db.groups {
		group.Ports = without(group.Ports, port.UUID)
	}
	delete(db.ports, port.UUID)
}

func (db *state) renderPort(port *portRow) (object, error) {
	network := db.networkOf(port)
	out := object{
		"id": port.Name, "name": port.ExternalIDs[portName], "network_id": network.UUID, "tenant_id": tenantID,
		"security_groups": strings.Fields(port.ExternalIDs[portGroups]), "port_security_enabled": len(port.PortSecurity) > 0,
		"fixed_ips": []object{}, "admin_state_up": port.Up != nil && *port.Up,
	}
	if ip := db.portIP(port); ip != "" {
		fixed := object{"ip_address": ip, "subnet_id": nil}
		if subnet := db.subnetOf(network); subnet != nil {
			fixed["subnet_id"] = subnet.UUID
		}
		out["fixed_ips"] = []object{fixed}
	}
	out.copyPresent("device_id", port.ExternalIDs, portDevice)
	out.copyPresent("device_owner", port.ExternalIDs, portOwner)
	if port.mac() != "" {
		out["mac_address"] = port.mac()
	}
	return out, nil
}

func (db *state) listPorts() ([]object, error) { return renderAll(db.ports.all(), db.renderPort) }

func (db *state) readPort(id string) (object, error) {
	port, err := db.port(id)
	if err != nil {
		return nil, err
	}
	return db.renderPort(port)
}

// createPort leaves the port behind when it refuses its address or its groups.
func (db *state) createPort(in input) (object, error) {
	if !in.has("network_id") {
		return nil, badRequest("Network_id is a required parameter")
	}
	wanted, err := decodePort(in)
	if err != nil {
		return nil, err
	}
	network, err := db.network(wanted.NetworkID)
	if err != nil {
		return nil, crash("Cannot find Logical_Switch with name=%s", wanted.NetworkID)
	}
	wanted.MAC = cmp.Or(wanted.MAC, randomMAC())
	wanted.Secured = cmp.Or(wanted.Secured, new(network.secured()))
	port := db.newPort(network, wanted.Name)
	if err := db.writePort(port, wanted); err != nil {
		return nil, err
	}
	if *wanted.Secured {
		// Whatever groups were asked for, and without showing it.
		fallback := db.builtInGroup(defaultGroup)
		fallback.Ports = with(fallback.Ports, port.UUID)
	}
	return db.renderPort(port)
}

func (db *state) updatePort(id string, in input) (object, error) {
	wanted, err := decodePort(in)
	if err != nil {
		return nil, err
	}
	port, err := db.port(id)
	if err != nil {
		return nil, err
	}
	if wanted.NetworkID != "" && wanted.NetworkID != db.networkOf(port).UUID {
		return nil, crash("Unable to change network of existing port")
	}
	if port.Type == routerType {
		return nil, crash("'NoneType' object has no attribute 'build_command'")
	}
	wanted.MAC = cmp.Or(wanted.MAC, port.mac())
	if err := db.writePort(port, wanted); err != nil {
		return nil, err
	}
	return db.renderPort(port)
}

func (db *state) writePort(port *portRow, wanted portInput) error {
	setIfGiven(port.ExternalIDs, portName, wanted.Name)
	setIfGiven(port.ExternalIDs, portDevice, wanted.DeviceID)
	setIfGiven(port.ExternalIDs, portOwner, wanted.Owner)
	if err := db.setAddress(port, wanted); err != nil {
		return err
	}
	db.setSecurity(port, wanted)
	return db.setGroups(port, wanted)
}

// setAddress rewrites all addresses: a fixed one that is not restated is lost, and so is "unknown".
func (db *state) setAddress(port *portRow, wanted portInput) error {
	network := db.networkOf(port)
	subnet := db.subnetOf(network)
	ip := "dynamic"
	for _, fixed := range wanted.FixedIPs {
		switch {
		case subnet == nil:
			return badRequest("Invalid parameter fixed_ips. fixed_ips can not be used if the network does not have a subnet attached.")
		case fixed.SubnetID != "" && fixed.SubnetID != subnet.UUID:
			return badRequest("subnet_id specified in fixed_ips is different from the subnet_id of the port's network")
		case fixed.Address == "":
			continue
		case subnet.ExternalIDs[addressMode] == stateless:
			return badRequest("IPv6 address %s cannot be directly assigned to a port on subnet %s as "+
				"the subnet is configured for automatic addresses", fixed.Address, subnet.UUID)
		}
		if err := db.checkFree(network, fixed.Address); err != nil {
			return err
		}
		ip = fixed.Address
	}
	switch {
	case wanted.MAC == "":
	case subnet == nil:
		port.Addresses = []string{wanted.MAC}
	case subnet.isIPv6():
		port.Addresses, port.DHCPv6 = []string{wanted.MAC + " " + ip}, &subnet.UUID
	default:
		port.Addresses, port.DHCPv4 = []string{wanted.MAC + " " + ip}, &subnet.UUID
	}
	return nil
}

// checkFree makes no exception for the port that already has the address.
func (db *state) checkFree(network *switchRow, ip string) error {
	taken := strings.Fields(network.OtherConfig[excludedIPs])
	for _, port := range db.ports.pick(network.Ports) {
		taken = append(taken, db.portIP(port))
	}
	if slices.Contains(taken, ip) {
		return badRequest("The ip %s specified is already in use on network %s", ip, network.UUID)
	}
	return nil
}

func (db *state) setSecurity(port *portRow, wanted portInput) {
	switch {
	case wanted.Secured == nil:
	case *wanted.Secured:
		db.builtInGroup(defaultGroup)
		dropAll := db.builtInGroup(dropAllGroup)
		dropAll.Ports, port.PortSecurity = with(dropAll.Ports, port.UUID), []string{wanted.MAC}
	case len(port.PortSecurity) > 0:
		dropAll := db.builtInGroup(dropAllGroup)
		dropAll.Ports, port.PortSecurity = without(dropAll.Ports, port.UUID), nil
	}
}

// setGroups works from the list that the port shows, not from its real memberships.
func (db *state) setGroups(port *portRow, wanted portInput) error {
	listed := wanted.Groups
	if listed == nil {
		if wanted.Secured == nil || !*wanted.Secured {
			return nil
		}
		listed = []string{defaultGroup}
	}
	shown := strings.Fields(port.ExternalIDs[portGroups])
	joined := slices.DeleteFunc(slices.Clone(listed), func(id string) bool { return slices.Contains(shown, id) })
	for _, id := range joined {
		if _, err := db.group(id); err != nil {
			return crash("Port group %s does not exist", id)
		}
	}
	for _, id := range joined {
		group, _ := db.group(id)
		group.Ports = with(group.Ports, port.UUID)
	}
	for _, id := range shown {
		if group, err := db.group(id); err == nil && !slices.Contains(listed, id) {
			group.Ports = without(group.Ports, port.UUID)
		}
	}
	if len(wanted.Groups) == 0 {
		listed = joined
	}
	port.ExternalIDs[portGroups] = strings.Join(listed, " ")
	return nil
}

func (db *state) deletePort(id string) error {
	port, err := db.port(id)
	if err != nil {
		return err
	}
	if owner := port.ExternalIDs[portOwner]; owner == interfaceOwner || owner == gatewayOwner {
		return refuse(http.StatusConflict,
			"Port %s cannot be deleted directly via the port API: has device owner %s", port.UUID, interfaceOwner)
	}
	db.dropPort(port)
	return nil
}
