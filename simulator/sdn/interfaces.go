package sdn

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/google/uuid"
)

const (
	interfaceOwner = "network:router_interface"
	gatewayOwner   = "network:router_gateway"
	routerPortName = "router_port"
)

type interfaceInput struct {
	SubnetID string `json:"subnet_id"`
	PortID   string `json:"port_id"`
}

// routerPortOf returns the router's side of a switch port, or nil.
func (db *state) routerPortOf(port *portRow) *routerPortRow {
	if port.Type != routerType {
		return nil
	}
	return db.routerPorts.find(func(leg *routerPortRow) bool { return leg.Name == port.Options["router-port"] })
}

// legOn returns the port by which router is on subnet, or nil.
func (db *state) legOn(router *routerRow, subnet *subnetRow) *portRow {
	return db.ports.find(func(port *portRow) bool {
		return port.Type == routerType && port.ExternalIDs[portDevice] == router.UUID && db.subnetOf(db.networkOf(port)) == subnet
	})
}

func renderInterface(router *routerRow, port *portRow, subnet *subnetRow) object {
	return object{
		"id": router.UUID, "port_id": port.Name, "network_id": subnet.ExternalIDs[subnetNetwork],
		"subnet_id": subnet.UUID, "subnet_ids": []string{subnet.UUID}, "tenant_id": tenantID,
	}
}

func (db *state) connect(router *routerRow, port *portRow, owner, ip string, subnet *subnetRow) {
	leg := &routerPortRow{
		UUID: uuid.NewString(), Name: "lrp" + port.Name, MAC: cmp.Or(port.mac(), randomMAC()),
		Networks: []string{fmt.Sprintf("%s/%d", ip, subnet.prefix().Bits())},
	}
	db.routerPorts[leg.UUID], router.Ports = leg, with(router.Ports, leg.UUID)
	port.Type, port.Addresses, port.DHCPv4 = routerType, []string{routerType}, nil
	port.Options["router-port"] = leg.Name
	port.ExternalIDs[portDevice], port.ExternalIDs[portOwner] = router.UUID, owner
}

func (db *state) disconnect(router *routerRow, port *portRow) (object, error) {
	leg, network, ip := db.routerPortOf(port), db.networkOf(port), db.portIP(port)
	subnet := db.subnetOf(network)
	switch {
	case leg == nil:
		return nil, badRequest("Port %s is not connected to a router", port.UUID)
	case subnet == nil:
		return nil, errNoSubnet
	case !slices.Contains(router.Ports, leg.UUID):
		return nil, badRequest("Port %s is not connected to router %s", port.Name, router.UUID)
	}
	router.Ports = without(router.Ports, leg.UUID)
	delete(db.routerPorts, leg.UUID)
	db.dropPort(port)
	if ip == subnet.gateway() {
		// A subnet whose gateway_ip has changed since stays marked as connected for good.
		delete(subnet.ExternalIDs, subnetRouter)
	}
	if router.ExternalIDs[gatewayPort] == port.Name {
		delete(router.ExternalIDs, gatewayPort)
		db.dropRoutes(router, Route.isDefault)
		excluded := without(strings.Fields(network.OtherConfig[excludedIPs]), ip)
		delete(network.OtherConfig, excludedIPs)
		setIfGiven(network.OtherConfig, excludedIPs, strings.Join(excluded, " "))
	}
	return renderInterface(router, port, subnet), nil
}

func (db *state) addInterface(id string, in input) (object, error) {
	var wanted interfaceInput
	if err := in.decode(&wanted); err != nil {
		return nil, err
	}
	if (wanted.SubnetID == "") == (wanted.PortID == "") {
		return nil, badRequest("Either subnet_id or port_id must be specified, and not both.")
	}
	router, err := db.router(id)
	if err != nil {
		return nil, err
	}
	if wanted.PortID != "" {
		return db.attachPort(router, wanted.PortID)
	}
	return db.attachSubnet(router, wanted.SubnetID)
}

func alreadyOn(subnet *subnetRow) error {
	return badRequest("Bad router request: Router already has a port on subnet %s", subnet.UUID)
}

func (db *state) attachSubnet(router *routerRow, id string) (object, error) {
	subnet, err := db.subnet(id)
	if err != nil {
		return nil, err
	}
	network := db.switches[subnet.ExternalIDs[subnetNetwork]]
	switch other := subnet.ExternalIDs[subnetRouter]; {
	case other == router.UUID:
		return nil, badRequest("Can not add subnet %s to router %s. Subnet is already connected to this router", id, router.UUID)
	case other != "":
		return nil, badRequest("Can not add subnet %s to router %s. Subnet is already connected to router %s", id, router.UUID, other)
	case db.legOn(router, subnet) != nil:
		return nil, alreadyOn(subnet)
	case subnet.gateway() == "":
		return nil, notFound("Unable to attach network %s to router %s by subnet %s."+
			"Attaching by subnet requires the subnet to have a default gateway specified.",
			network.UUID, router.UUID, id)
	}
	port := db.newPort(network, routerPortName)
	db.connect(router, port, interfaceOwner, subnet.gateway(), subnet)
	subnet.ExternalIDs[subnetRouter] = router.UUID
	return renderInterface(router, port, subnet), nil
}

func (db *state) attachPort(router *routerRow, id string) (object, error) {
	port, err := db.port(id)
	if err != nil {
		return nil, err
	}
	subnet := db.subnetOf(db.networkOf(port))
	switch {
	case port.Type == routerType:
		return nil, badRequest("Can not add %s to router. Port is already connected to a router", id)
	case subnet == nil:
		return nil, errNoSubnet
	case db.legOn(router, subnet) != nil:
		return nil, alreadyOn(subnet)
	case db.portIP(port) == "":
		return nil, notFound("Unable to attach port %s to router %s. "+
			"Attaching by port requires the port to have an ip from subnet assigned.", port.UUID, router.UUID)
	}
	db.connect(router, port, interfaceOwner, db.portIP(port), subnet)
	return renderInterface(router, port, subnet), nil
}

func (db *state) removeInterface(id string, in input) (object, error) {
	var wanted interfaceInput
	if err := in.decode(&wanted); err != nil {
		return nil, err
	}
	if wanted == (interfaceInput{}) {
		return nil, badRequest("Either subnet_id or port_id must be specified.")
	}
	router, err := db.router(id)
	if err != nil {
		return nil, err
	}
	if wanted.PortID == "" {
		return nil, db.detachSubnet(router, wanted.SubnetID)
	}
	port, err := db.port(wanted.PortID)
	if err != nil {
		return nil, err
	}
	if wanted.SubnetID != "" && db.subnets[wanted.SubnetID] != db.subnetOf(db.networkOf(port)) {
		return nil, refuse(http.StatusConflict, "Port %s does not belong to subnet %s.", port.UUID, wanted.SubnetID)
	}
	return db.disconnect(router, port)
}

// detachSubnet fails even when it has done its work.
func (db *state) detachSubnet(router *routerRow, id string) error {
	subnet, err := db.subnet(id)
	if err != nil {
		return err
	}
	port := db.legOn(router, subnet)
	if subnet.ExternalIDs[subnetRouter] == router.UUID {
		delete(subnet.ExternalIDs, subnetRouter)
	}
	if port == nil {
		return badRequest("Subnet %s is not connected to router %s", id, router.UUID)
	}
	_, err = db.disconnect(router, port)
	return cmp.Or(err, crash("Object of type UUID is not JSON serializable"))
}
