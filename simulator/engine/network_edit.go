package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

func (n *network) forVMs() bool { return slices.Contains(n.Usages, "vm") }

// mergeNetwork returns old with the request laid over it, validated.
func (c *call) mergeNetwork(old *network) (network, error) {
	n := *old
	if c.body.Has("vlan") {
		n.VLAN = nil
	}
	if err := cmp.Or(merge(c.body, &n), c.mergeQoS(&n.qos, "hostnetwork")); err != nil {
		return n, err
	}
	n.Usages = filter(n.Usages, func(usage string) bool { return usage == "vm" })
	return n, cmp.Or(
		when(n.VLAN != nil && (*n.VLAN < 0 || *n.VLAN > 4094), invalid("VLAN ID must be a number between 0 and 4094.")),
		when(n.MTU != 0 && n.MTU < 68, invalid("MTU must be 0 (the default) or at least 68.")),
		when(n.Name == "" || utf8.RuneCountInString(n.Name) > 256, invalid("size must be between 1 and 256, Attribute: network.name")),
		when(strings.HasPrefix(strings.ToLower(n.Name), "bond"), invalid("Bad network name, network cannot start with 'bond'")),
		when(n.Name != old.Name, c.checkNetworkName(n.dataCenter, n.Name)),
		when(cmp.Or(c.body.Get("data_center/@id"), n.dataCenter.id) != n.dataCenter.id, invalid("~ Change of Data Center ID is not allowed.")),
	)
}

func (e *Engine) checkNetworkName(dc *dataCenter, name string) error {
	return when(e.networksIn(dc).named(name) != nil,
		conflict("~ The name of the logical network '%s' is already used by an existing logical network "+
			"in the same data-center.\n-Please choose a different name.", name))
}

func newNetwork(id, name string, dc *dataCenter) *network {
	return &network{object: newObject("networks", id, name), dataCenter: dc, Usages: []string{"vm"}}
}

// addNetwork serves the top-level collection and a data center's.
func (c *call) addNetwork() error {
	if len(c.ids) > 0 {
		c.body.Set("data_center/@id", c.ids[0])
	}
	options := struct {
		Profile bool `api:"profile_required"`
	}{true}
	dc, err := c.dataCenters.referenced(c.body.Find("data_center"))
	if err := cmp.Or(c.require("Network", "name", "data_center.id|name"), err, merge(c.body, &options), c.need(administer, system)); err != nil {
		return err
	}
	n, err := c.mergeNetwork(newNetwork("", "", dc))
	if err == nil && c.body.Has("external_provider") {
		err = c.addToSDN(&n)
	}
	if err != nil {
		return err
	}
	c.installNetwork(&n, options.Profile)
	return c.created(n.render(c))
}

// installNetwork stores a network. Its profile comes only after the reply, and is not open to everyone.
func (c *call) installNetwork(n *network, withProfile bool) {
	c.startJob(n.Name)
	c.grantCreator(IDs.NetworkAdmin, c.networks.add(n))
	if !withProfile || !n.forVMs() {
		return
	}
	c.later(func() {
		if !c.doomed && c.networks[n.id] != nil && byName(c.profilesOf(n), n.Name) == nil {
			c.grantCreator(IDs.NetworkAdmin, c.vnicProfiles.add(c.newProfile("", n.Name, n)))
		}
	})
}

func (e *Engine) addPublicProfile(p *vnicProfile) {
	e.publish(IDs.VNICProfileUser, e.vnicProfiles.add(p))
}

// updateNetwork tells the SDN nothing.
func (c *call) updateNetwork(old *network) error {
	n, err := c.mergeNetwork(old)
	templates := namesOf(c.templates.where(func(t *template) bool { return t.uses(c.profilesOf(old)) }))
	rewired := n.forVMs() != old.forVMs() || (n.VLAN == nil) != (old.VLAN == nil) || n.VLAN != nil && *n.VLAN != *old.VLAN
	if err := cmp.Or(err,
		when(n.PortIsolation != old.PortIsolation,
			invalid("~ Port isolation option cannot be updated after Network is defined.")),
		when(old.externalID != "" && rewired, invalid("~ External network details (except name, description and MTU) cannot be changed.")),
		when(n.Name != old.Name, errNetworkUsed.by("template", templates)),
		when(!n.forVMs(), c.checkUnused(errNetworkUsed, nil, c.profilesOf(old)...)),
	); err != nil {
		return err
	}
	for _, p := range c.profilesOf(old) {
		if !n.forVMs() {
			c.forgetProfile(p)
		} else if p.Name == old.Name {
			p.Name = n.Name
		}
	}
	if rewired || n.MTU != old.MTU {
		c.unsync(c.profilesOf(old)...)
	}
	*old = n
	return show(c, old)
}

// inUse holds the texts for one user of a thing, and for several.
type inUse struct{ one, several string }

var (
	errNetworkUsed = inUse{
		"~ This logical network is used by %[1]s: %[2]s\n - Please remove it from this %[1]s and try again.",
		"~ This logical network is used by %[1]ss: %[2]s\n - Please detach %[1]ss using this logical network and try again.",
	}
	errProfileUsed = inUse{
		"~ This VM network interface profile is used by %[1]s:  %[2]s.\n - Please remove it from this %[1]s and try again.",
		"~ Several %[1]ss %[2]s are using this VM network interface profile.\n - Please remove it from all %[1]ss that are using it and try again.",
	}
)

func (u inUse) by(kind string, names []string) error {
	if len(names) > 1 {
		return conflict(u.several, kind, fmt.Sprintf("(%d): %s", len(names), strings.Join(names, ", ")))
	}
	return when(len(names) == 1, conflict(u.one, kind, strings.Join(names, "")))
}

func (m *machine) uses(profiles []*vnicProfile) bool {
	return slices.ContainsFunc(m.nics, func(n *nic) bool { return slices.Contains(profiles, n.profile) })
}

// checkUnused looks in one cluster, or in all if there is none.
func (e *Engine) checkUnused(refusal inUse, within *cluster, profiles ...*vnicProfile) error {
	uses := func(m *machine) bool { return (within == nil || m.cluster == within) && m.uses(profiles) }
	return cmp.Or(
		refusal.by("virtual machine", namesOf(e.vms.where(func(v *vm) bool { return uses(&v.machine) }))),
		refusal.by("template", namesOf(e.templates.where(func(t *template) bool { return uses(&t.machine) }))),
	)
}

func errManagement(n *network) error {
	return when(n.management, invalid("The Management Network ('%s') is mandatory and cannot be removed.", n.Name))
}

// removeNetwork leaves an external network in the SDN.
func (c *call) removeNetwork(n *network) error {
	linked := strings.Join(namesOf(c.networks.where(func(other *network) bool { return other.physical == n })), ", ")
	if err := cmp.Or(errManagement(n), c.checkUnused(errNetworkUsed, nil, c.profilesOf(n)...),
		when(linked != "", conflict("~ Cannot remove physical network linked to external networks: %s.", linked)),
	); err != nil {
		return err
	}
	c.forgetNetwork(n)
	return c.complete()
}

func (e *Engine) forgetNetwork(n *network) {
	for _, p := range e.profilesOf(n) {
		e.forgetProfile(p)
	}
	for _, cl := range e.clusters {
		e.leaveCluster(n, cl)
	}
	delete(e.networks, n.id)
	delete(e.grants, n.id)
}

func (c *call) mergeClusterNetwork(old *clusterNetwork) (clusterNetwork, error) {
	a := *old
	err := merge(c.body, &a)
	a.object, a.Roles = old.object, without(a.Roles, "vm")
	return a, cmp.Or(err,
		when(a.Required && a.network.externalID != "", invalid("~ External network cannot be set as required in the cluster.")),
		when(!a.Required && a.network.management,
			invalid("~ The management network '%s' must be required, please change the network to be required and try again.", a.network.Name)),
	)
}

// attachNetwork makes the network required unless it is told otherwise.
func (c *call) attachNetwork(cl *cluster) error {
	n, err := c.networksIn(cl.dataCenter).referenced(c.body)
	if err := cmp.Or(c.require("Network", "id|name"), when(err != nil, errNotFound)); err != nil {
		return err
	}
	a, err := c.mergeClusterNetwork(cl.newAttachment(n, true))
	if err := cmp.Or(when(cl.attached(n) != nil, conflict("Logical Network is already attached to Cluster.")), err); err != nil {
		return err
	}
	if cl.networks = append(cl.networks, &a); c.config.AutoHostNetworks {
		c.spread(n)
	}
	return c.created(a.render(c))
}

func (c *call) detachNetwork(cl *cluster, a *clusterNetwork) error {
	if err := cmp.Or(errManagement(a.network), c.checkUnused(errNetworkUsed, cl, c.profilesOf(a.network)...)); err != nil {
		return err
	}
	c.leaveCluster(a.network, cl)
	return c.complete()
}
