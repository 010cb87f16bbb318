package sdn

import (
	"slices"
	"strings"

	"github.com/google/uuid"
)

// Snapshot is what the database holds, each list sorted by id. Two snapshots
// compare with cmp.Diff, and an empty SDN gives the zero value: the two built-in
// groups, which can never be deleted, are left out.
type Snapshot struct {
	Networks      []Network
	Subnets       []Subnet
	Ports         []Port
	Routers       []Router
	Groups        []Group
	NAT           []NAT
	LoadBalancers []LoadBalancer
	HealthChecks  []HealthCheck
	Chassis       []Chassis
}

// Network is a logical switch.
type Network struct {
	ID, Name, PhysicalNetwork string
	MTU, VLAN                 int
	Secured                   bool
	// Reserved are the addresses that no port is given.
	Reserved      string
	LoadBalancers []string
}

// Subnet is a network's address range.
type Subnet struct {
	ID, NetworkID, Name, CIDR, GatewayIP, DNSServer string
	// Mute means that it has an option for which OVN drops the whole reply of DHCP.
	Mute bool
}

// Port is a switch port as it really is, which the API does not always tell.
type Port struct {
	ID, NetworkID, Name, DeviceID, Owner, MAC, IP string
	// Dynamic means that IP is not fixed.
	Dynamic bool
	// AntiSpoofing means that only one MAC may send, and StaleFilter that this is not the port's own.
	AntiSpoofing, StaleFilter bool
	// HasDHCP means that the port refers to a subnet's options.
	HasDHCP bool
	// Announces means that a router's addresses are sent from it by gratuitous ARP.
	Announces bool
	// Filtered means that IP traffic which no group allows is dropped.
	Filtered bool
	// MACLearning means that the port has the address "unknown".
	MACLearning bool
	// Groups are the ids of the groups that apply, sorted, with "Default" by name.
	Groups []string
}

// Router is a logical router. Its interfaces are the ports with its id as DeviceID.
type Router struct {
	ID, Name, GatewayPortID, GatewayIP string
	Enabled                            bool
	Routes                             []Route
	NAT                                []NAT
	LoadBalancers                      []LoadBalancer
	Chassis                            []Chassis
}

// Group is a security group.
type Group struct {
	ID, Name, Description string
	Rules                 []Rule
}

// Rule is a security group's rule, with the OVN expression that it became.
type Rule struct{ ID, Direction, Match string }

// PortOf finds the port of a device, such as a VM's NIC.
func (s Snapshot) PortOf(deviceID string) (Port, bool) {
	for _, port := range s.Ports {
		if port.DeviceID == deviceID {
			return port, true
		}
	}
	return Port{}, false
}

// Snapshot reads the database.
func (s *Service) Snapshot() (snapshot Snapshot, err error) {
	err = s.store.with(func(db *state) error {
		groups := slices.DeleteFunc(db.groups.all(), func(group *groupRow) bool { return isBuiltIn(group.Name) })
		snapshot = Snapshot{
			Networks: viewAll(db.switches.all(), db.viewNetwork), Subnets: viewAll(db.subnets.all(), viewSubnet),
			Ports: viewAll(db.ports.all(), db.viewPort), Routers: viewAll(db.routers.all(), db.viewRouter),
			Groups: viewAll(groups, db.viewGroup), NAT: copies(db.nat.all()),
			LoadBalancers: copies(db.balancers.all()), HealthChecks: copies(db.checks.all()), Chassis: copies(db.chassis.all()),
		}
		slices.SortFunc(snapshot.Ports, func(a, b Port) int { return strings.Compare(a.ID, b.ID) })
		return nil
	})
	return snapshot, err
}

// InsertNAT adds a row to a router as another tool would, and returns its UUID.
func (s *Service) InsertNAT(routerID string, row NAT) (string, error) {
	row.UUID = uuid.NewString()
	return row.UUID, s.changeRouter(routerID, func(db *state, router *routerRow) {
		db.nat[row.UUID], router.NAT = &row, with(router.NAT, row.UUID)
	})
}

// InsertLoadBalancer is InsertNAT for a load balancer, which routers may share.
func (s *Service) InsertLoadBalancer(row LoadBalancer, routerIDs ...string) (string, error) {
	row.UUID = uuid.NewString()
	for _, id := range routerIDs {
		err := s.changeRouter(id, func(db *state, router *routerRow) {
			db.balancers[row.UUID], router.LoadBalancers = &row, with(router.LoadBalancers, row.UUID)
		})
		if err != nil {
			return "", err
		}
	}
	return row.UUID, nil
}

func (s *Service) changeRouter(id string, change func(*state, *routerRow)) error {
	return s.store.with(func(db *state) error {
		router, err := db.router(id)
		if err == nil {
			change(db, router)
		}
		return err
	})
}

func viewAll[Row, View any](rows []*Row, view func(*Row) View) []View {
	var views []View
	for _, row := range rows {
		views = append(views, view(row))
	}
	return views
}

func copies[Row any](rows []*Row) []Row { return viewAll(rows, func(row *Row) Row { return *row }) }

func (db *state) viewNetwork(row *switchRow) Network {
	view := Network{ID: row.UUID, Name: row.name(), MTU: row.mtu(), Secured: row.secured(), Reserved: row.OtherConfig[excludedIPs]}
	view.LoadBalancers = append(view.LoadBalancers, row.LoadBalancers...)
	if link := db.localnet(row); link != nil {
		view.PhysicalNetwork = link.Options["network_name"]
		if link.Tag != nil {
			view.VLAN = *link.Tag
		}
	}
	return view
}

func viewSubnet(row *subnetRow) Subnet {
	return Subnet{
		row.UUID, row.ExternalIDs[subnetNetwork], row.ExternalIDs[subnetName], row.CIDR, row.gateway(), row.Options["dns_server"],
		row.isIPv6() && row.Options["lease_time"]+row.Options["server_mac"] != "",
	}
}

func (db *state) viewPort(row *portRow) Port {
	view := Port{
		ID: row.Name, NetworkID: db.networkOf(row).UUID, Name: row.ExternalIDs[portName], DeviceID: row.ExternalIDs[portDevice],
		Owner: row.ExternalIDs[portOwner], MAC: row.mac(), IP: db.portIP(row), Dynamic: row.isDynamic(),
		AntiSpoofing: len(row.PortSecurity) > 0, MACLearning: slices.Contains(row.Addresses, unknownAddress),
		StaleFilter: len(row.PortSecurity) > 0 && row.PortSecurity[0] != row.mac(), HasDHCP: row.DHCPv4 != nil || row.DHCPv6 != nil,
		Announces: row.Options["nat-addresses"] == "router",
	}
	for _, group := range db.groups {
		switch {
		case !slices.Contains(group.Ports, row.UUID):
		case group.Name == dropAllGroup:
			view.Filtered = true
		case group.Name == defaultGroup:
			view.Groups = append(view.Groups, defaultGroup)
		default:
			view.Groups = append(view.Groups, group.UUID)
		}
	}
	slices.Sort(view.Groups)
	return view
}

func (db *state) viewRouter(row *routerRow) Router {
	view := Router{
		ID: row.UUID, Name: row.Name, Enabled: row.Enabled == nil || *row.Enabled,
		NAT: copies(db.nat.pick(row.NAT)), LoadBalancers: copies(db.balancers.pick(row.LoadBalancers)),
	}
	byDestination := func(a, b Route) int { return strings.Compare(a.Destination, b.Destination) }
	view.Routes = slices.SortedFunc(slices.Values(db.routesOf(row)), byDestination)
	if port := db.gatewayOf(row); port != nil {
		view.GatewayPortID, view.GatewayIP = port.Name, db.portIP(port)
		view.Chassis = copies(db.chassis.pick(db.routerPortOf(port).Chassis))
	}
	return view
}

func (db *state) viewGroup(row *groupRow) Group {
	rules := viewAll(db.acls.pick(row.ACLs), func(acl *aclRow) Rule { return Rule{acl.UUID, acl.direction(), acl.Match} })
	return Group{row.UUID, row.ExternalIDs[groupName], row.ExternalIDs[groupDescription], rules}
}
