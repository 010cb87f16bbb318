package engine

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/wire"
)

type affinityGroup struct {
	object
	cluster *cluster
	vms     []*vm
	hosts   []*host

	Priority       float64 `api:"priority"`
	VMsEnabled     bool    `api:"vms_rule/enabled"`
	VMsEnforcing   bool    `api:"vms_rule/enforcing"`
	VMsPositive    bool    `api:"vms_rule/positive"`
	HostsEnabled   bool    `api:"hosts_rule/enabled"`
	HostsEnforcing bool    `api:"hosts_rule/enforcing"`
	HostsPositive  bool    `api:"hosts_rule/positive"`
}

// shortRule is the older way to write the rule for VMs.
type shortRule struct {
	Enforcing bool  `api:"enforcing"`
	Positive  *bool `api:"positive"`
}

func (g *affinityGroup) parents() []entity { return []entity{g.cluster} }

func (g *affinityGroup) render(*call) *wire.Element {
	short := shortRule{Enforcing: g.VMsEnforcing}
	if g.VMsEnabled {
		short.Positive = &g.VMsPositive
	}
	return g.element("affinity_group", "vms").Fill(&short).Fill(g).Remove("comment").
		Add(g.cluster.ref("cluster"), refsTo("hosts", "host", g.hosts), refsTo("vms", "vm", g.vms))
}

func (e *Engine) groupsOf(cl *cluster) []*affinityGroup {
	return e.affinityGroups.where(func(g *affinityGroup) bool { return g.cluster == cl })
}

func (c *call) mergeGroup(old *affinityGroup) (affinityGroup, error) {
	g, short := *old, shortRule{Enforcing: old.VMsEnforcing}
	if err := merge(c.body, &short); err != nil {
		return g, err
	}
	if g.VMsEnforcing = short.Enforcing; short.Positive != nil {
		g.VMsEnabled, g.VMsPositive = true, *short.Positive
	}
	g.VMsEnabled, g.HostsEnabled = g.VMsEnabled || c.body.Has("vms_rule/positive"), g.HostsEnabled || c.body.Has("hosts_rule/positive")
	if err := cmp.Or(merge(c.body, &g), mergeMembers(c.body, "vms/vm", c.vms, &g.vms), mergeMembers(c.body, "hosts/host", c.hosts, &g.hosts)); err != nil {
		return g, err
	}
	// A rule that is off has no polarity.
	g.VMsPositive, g.HostsPositive = g.VMsPositive && g.VMsEnabled, g.HostsPositive && g.HostsEnabled
	return g, cmp.Or(
		when(g.Name == "" || !nameSyntax.MatchString(g.Name), invalid("~ Name field is invalid.")),
		when(g.Name != old.Name && byName(c.groupsOf(g.cluster), g.Name) != nil, invalid("~ Affinity Group name already exists.")),
		g.checkMembers(g.vms...),
	)
}

// mergeMembers replaces members by the entities listed at path, if the list is there.
func mergeMembers[T member](body *wire.Element, path string, t table[T], members *[]T) error {
	if !body.Has(wire.Parent(path)) {
		return nil
	}
	*members = nil
	for _, ref := range body.All(path) {
		item, err := t.referenced(ref)
		if err != nil {
			return err
		}
		*members = append(*members, item)
	}
	return nil
}

func (g *affinityGroup) checkMembers(vms ...*vm) error {
	return cmp.Or(
		when(slices.ContainsFunc(vms, func(v *vm) bool { return v.cluster != g.cluster }), invalid("~ Provided VM resides in another Cluster.")),
		when(len(distinct(vms)) < len(vms), invalid("~ Duplicate VM.")),
	)
}

func (c *call) addGroup(cl *cluster) error {
	g, err := c.mergeGroup(&affinityGroup{object: newObject(cl.path()+"/affinitygroups", "", ""), cluster: cl, Priority: 1})
	if err := cmp.Or(c.mandatory("group", "name"), err); err != nil {
		return err
	}
	return c.created(c.affinityGroups.add(&g).render(c))
}

func (c *call) removeGroup(g *affinityGroup) error {
	delete(c.affinityGroups, g.id)
	return c.complete()
}

func (c *call) listGroupVMs(g *affinityGroup) error {
	return showEach(c, "vms", g.vms, func(v *vm) *wire.Element { return v.ref("vm").Set("name", v.Name) })
}

func (c *call) joinGroup(g *affinityGroup) error {
	v, err := c.vms.referenced(c.body)
	if err != nil {
		return invalid("The selected VM does not exist.")
	}
	members := append(slices.Clone(g.vms), v)
	if err := g.checkMembers(members...); err != nil {
		return err
	}
	g.vms = members
	return c.ok(c.body)
}

func errNoSuchGroup(string) error { return invalid("~ No matching Affinity Group.") }

func (c *call) leaveGroup(g *affinityGroup) error {
	v := byID(g.vms, c.ids[2])
	if v == nil {
		return invalid("~ Provided VM is invalid (does not exist).")
	}
	g.vms = without(g.vms, v)
	return c.complete()
}

func (e *Engine) leaveGroups(v *vm) {
	for _, g := range e.affinityGroups {
		g.vms = without(g.vms, v)
	}
}

// breaksAffinity reports whether v on h goes against a hard rule, or a soft one.
func (e *Engine) breaksAffinity(v *vm, h *host, hard bool) bool {
	for _, g := range e.affinityGroups {
		if !slices.Contains(g.vms, v) {
			continue
		}
		if g.HostsEnabled && g.HostsEnforcing == hard && len(g.hosts) > 0 && slices.Contains(g.hosts, h) != g.HostsPositive {
			return true
		}
		misplaced := func(peer *vm) bool { return peer != v && peer.run.host != nil && (peer.run.host == h) != g.VMsPositive }
		if g.VMsEnabled && g.VMsEnforcing == hard && slices.ContainsFunc(g.vms, misplaced) {
			return true
		}
	}
	return false
}
