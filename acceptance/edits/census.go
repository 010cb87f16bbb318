package edits

import (
	"net/http"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/sdn"
	"terraform-provider-zvirt/simulator/wire"
)

// sighted is an object as the engine shows it.
type sighted struct {
	name string
	// element is nil for an object of the SDN.
	element *wire.Element
}

type link struct{ holder, held string }

// census is all that the engine has of a stage, by id. It is read with none of the provider's code.
type census struct {
	objects map[string]sighted
	links   []link
	// vmOf has the VMs by their NICs.
	vmOf map[string]string
	// oddDrives are the running VMs whose drive has another CD than their settings.
	oddDrives []string
}

func (c *census) link(holder string, held ...string) {
	for _, id := range held {
		c.links = append(c.links, link{holder, id})
	}
}

func (s *Stage) get(path string) *wire.Element {
	path, err := s.Locals.Scope().Expand(path)
	s.must(err)
	found, err := s.API.Get(path)
	s.must(err)
	return found
}

func (s *Stage) owns(name string) bool { return strings.HasPrefix(name, s.Locals["prefix"]) }

// takeCensus reads the kinds that the stage has ever had.
func (s *Stage) takeCensus() *census {
	c := &census{objects: map[string]sighted{}, vmOf: map[string]string{}}
	for name := range s.used {
		k := kinds[name]
		if k.collection == "" {
			continue
		}
		for _, e := range s.get(k.collection).Children {
			if !s.owns(e.Get(k.namedBy)) || name == vm && e.Has("vm_pool") {
				continue
			}
			c.objects[e.ID] = sighted{e.Get(k.namedBy), e}
			c.link(e.ID, idsAt(e, k.holds...)...)
			for _, holder := range idsAt(e, k.heldBy...) {
				c.link(holder, e.ID)
			}
			switch name {
			case vm:
				s.countPartsOfVM(c, e)
			case host:
				s.countPartsOfHost(c, e.ID)
			case cluster:
				for _, attached := range s.get("/clusters/" + e.ID + "/networks").Children {
					c.link(attached.ID, e.ID)
				}
			}
			if s.used[permission] && name != role {
				collection, _, _ := strings.Cut(k.collection, "?")
				s.countGrants(c, collection, e.ID)
			}
		}
	}
	if s.usesSDN() {
		s.countSDN(c)
	}
	return c
}

// idsAt returns the ids of all elements at some paths.
func idsAt(e *wire.Element, paths ...string) (ids []string) {
	for _, path := range paths {
		first, rest, deeper := strings.Cut(path, "/")
		for _, child := range e.All(first) {
			if deeper {
				ids = append(ids, idsAt(child, rest)...)
			} else {
				ids = append(ids, child.ID)
			}
		}
	}
	return ids
}

func (s *Stage) countPartsOfVM(c *census, e *wire.Element) {
	for _, nic := range idsAt(e, "nics/nic") {
		c.vmOf[nic] = e.ID
	}
	for _, attached := range e.All(attachedDisks) {
		if !s.owns(attached.Get("disk/alias")) { // one of its own, which is no object of the manifest
			c.link(e.ID, idsAt(attached, "disk/disk_profile", "disk/"+domainsOfDisk)...)
		}
	}
	if s.used[snapshot] {
		for _, taken := range s.get("/vms/" + e.ID + "/snapshots").Children {
			if taken.Get("snapshot_type") != "active" {
				c.objects[taken.ID] = sighted{taken.Get("description"), taken}
				c.link(taken.ID, e.ID)
			}
		}
	}
	if s.used[image] && e.Get("status") == "up" {
		drive := s.get("/vms/" + e.ID + "/cdroms/" + e.Get("cdroms/cdrom/@id") + "?current=true")
		if drive.Get("file/@id") != e.Get("cdroms/cdrom/file/@id") {
			c.oddDrives = append(c.oddDrives, e.ID)
		}
	}
}

// countPartsOfHost leaves out the management network, which every host has.
func (s *Stage) countPartsOfHost(c *census, id string) {
	for _, nic := range s.get("/hosts/" + id + "/nics").Children {
		if nic.Has("bonding") {
			c.objects[nic.ID] = sighted{element: nic}
			c.link(nic.ID, id)
		}
	}
	for _, attached := range s.get("/hosts/" + id + "/networkattachments").Children {
		if networkID := attached.Get("network/@id"); s.owns(s.get("/networks/" + networkID).Get("name")) {
			c.objects[attached.ID] = sighted{element: attached}
			c.link(attached.ID, id, networkID)
		}
	}
	for _, stray := range s.get("/hosts/" + id + "/unmanagednetworks").Children {
		c.objects[stray.ID] = sighted{stray.Get("name"), stray}
	}
}

func (s *Stage) countGrants(c *census, collection, id string) {
	for _, grant := range s.get(collection + "/" + id + "/permissions").Children {
		roleID := grant.Get("role/@id")
		isOfOwnRole := s.used[role] && s.owns(s.get("/roles/"+roleID).Get("name"))
		if (isOfOwnRole || roleID == s.Locals["role"]) && grant.Get("user/@id") == s.Locals["user"] {
			c.objects[grant.ID] = sighted{element: grant}
			c.link(grant.ID, id, roleID)
		}
	}
}

func (s *Stage) usesSDN() bool {
	for name := range s.used {
		if kinds[name].ofSDN {
			return true
		}
	}
	return false
}

func (s *Stage) countSDN(c *census) {
	db, err := s.SDN.Snapshot()
	s.must(err)
	count := func(id, name, parent string) bool {
		_, isPart := c.objects[parent]
		if isPart || s.owns(name) {
			c.objects[id] = sighted{name: name}
			c.link(id, parent)
		}
		return isPart || s.owns(name)
	}
	for _, n := range db.Networks {
		count(n.ID, n.Name, "")
	}
	subnetOf := map[string]string{}
	for _, n := range db.Subnets {
		count(n.ID, n.Name, n.NetworkID)
		subnetOf[n.NetworkID] = n.ID
	}
	for _, g := range db.Groups {
		count(g.ID, g.Name, "")
	}
	var gateways []string
	for _, r := range db.Routers {
		count(r.ID, r.Name, "")
		gateways = append(gateways, r.GatewayPortID)
		for _, row := range r.NAT {
			count(row.UUID, row.ExternalIDs["name"], r.ID)
		}
	}
	for _, row := range db.LoadBalancers { // one outlives its router
		count(row.UUID, row.ExternalIDs["name"], "")
		for _, r := range db.Routers {
			if slices.ContainsFunc(r.LoadBalancers, func(own sdn.LoadBalancer) bool { return own.UUID == row.UUID }) {
				count(row.UUID, row.ExternalIDs["name"], r.ID)
			}
		}
	}
	for _, p := range db.Ports {
		_, onOwnNetwork := c.objects[p.NetworkID]
		switch owner := c.vmOf[p.DeviceID]; {
		case !onOwnNetwork:
		case slices.Contains(gateways, p.ID):
			c.link(p.DeviceID, p.NetworkID, subnetOf[p.NetworkID])
		case owner == "": // a router's interface, or a port that was left behind
			c.objects[p.ID] = sighted{}
			c.link(p.ID, p.DeviceID, subnetOf[p.NetworkID])
		case p.Dynamic || p.IP != fixedAddress: // a change of groups pins the address that a port was given
			c.link(owner, p.Groups...)
		default:
			c.link(owner, append(p.Groups, subnetOf[p.NetworkID])...)
		}
	}
	for _, r := range s.securityRules() {
		if r.Direction == "ingress" && count(r.ID, "", r.Group) { // the others come with a group
			c.link(r.ID, r.Remote)
		}
	}
}

type securityRule struct {
	ID, Direction string
	Group         string `json:"security_group_id"`
	Remote        string `json:"remote_group_id"`
}

func (s *Stage) securityRules() []securityRule {
	var reply struct {
		Rules []securityRule `json:"security_group_rules"`
	}
	s.must(s.SDN.Call(http.MethodGet, "security-group-rules", nil, &reply))
	return reply.Rules
}
