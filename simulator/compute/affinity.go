package compute

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

func mergeGroup(c *rest.Call, old *model.AffinityGroup) (model.AffinityGroup, error) {
	g, short := *old, model.ShortAffinityRule{Enforcing: old.VMsEnforcing}
	if err := rest.Merge(c.Body, &short); err != nil {
		return g, err
	}
	if g.VMsEnforcing = short.Enforcing; short.Positive != nil {
		g.VMsEnabled, g.VMsPositive = true, *short.Positive
	}
	g.VMsEnabled, g.HostsEnabled = g.VMsEnabled || c.Body.Has("vms_rule/positive"), g.HostsEnabled || c.Body.Has("hosts_rule/positive")
	if err := cmp.Or(
		rest.Merge(c.Body, &g),
		mergeMembers(c.Body, "vms/vm", c.VMs, &g.VMs),
		mergeMembers(c.Body, "hosts/host", c.Hosts, &g.Hosts),
		mergeMembers(c.Body, "vm_labels/affinity_label", c.Labels, &g.VMLabels),
		mergeMembers(c.Body, "host_labels/affinity_label", c.Labels, &g.HostLabels),
	); err != nil {
		return g, err
	}
	// A rule that is off has no polarity.
	g.VMsPositive, g.HostsPositive = g.VMsPositive && g.VMsEnabled, g.HostsPositive && g.HostsEnabled
	return g, cmp.Or(
		fault.When(g.Name == "" || !model.NameSyntax.MatchString(g.Name), fault.Invalid("~ Name field is invalid.")),
		fault.When(g.Name != old.Name && model.ByName(c.AffinityGroupsOf(g.Cluster), g.Name) != nil,
			fault.Invalid("~ Affinity Group name already exists.")),
		checkGroupMembers(&g, g.VMs...),
	)
}

// mergeMembers replaces members by the entities listed at path, if the list is there.
func mergeMembers[T model.Member](body *wire.Element, path string, t model.Table[T], members *[]T) error {
	if !body.Has(wire.Parent(path)) {
		return nil
	}
	*members = nil
	for _, ref := range body.All(path) {
		item, err := t.Referenced(ref)
		if err != nil {
			return err
		}
		*members = append(*members, item)
	}
	return nil
}

func checkGroupMembers(g *model.AffinityGroup, vms ...*model.VM) error {
	return cmp.Or(
		fault.When(slices.ContainsFunc(vms, func(v *model.VM) bool { return v.Cluster != g.Cluster }),
			fault.Invalid("~ Provided VM resides in another Cluster.")),
		fault.When(len(pick.Distinct(vms)) < len(vms), fault.Invalid("~ Duplicate VM.")),
	)
}

func addGroup(c *rest.Call, cl *model.Cluster) error {
	g, err := mergeGroup(c, &model.AffinityGroup{Object: model.NewObject(cl.Path()+"/affinitygroups", "", ""), Cluster: cl, Priority: 1})
	if err := cmp.Or(c.Mandatory("group", "name"), err); err != nil {
		return err
	}
	return c.Created(c.AffinityGroups.Add(&g).Render(c.Caller))
}

func removeGroup(c *rest.Call, g *model.AffinityGroup) error {
	delete(c.AffinityGroups, g.ID)
	return c.Complete()
}

func listGroupVMs(c *rest.Call, g *model.AffinityGroup) error {
	return rest.ShowEach(c, "vms", g.VMs, func(v *model.VM) *wire.Element { return v.Ref("vm").Set("name", v.Name) })
}

func joinGroup(c *rest.Call, g *model.AffinityGroup) error {
	v, err := c.VMs.Referenced(c.Body)
	if err != nil {
		return fault.Invalid("The selected VM does not exist.")
	}
	members := append(slices.Clone(g.VMs), v)
	if err := checkGroupMembers(g, members...); err != nil {
		return err
	}
	g.VMs = members
	return c.OK(c.Body)
}

func errNoSuchGroup(string) error { return fault.Invalid("~ No matching Affinity Group.") }

func leaveGroup(c *rest.Call, g *model.AffinityGroup) error {
	v := model.ByID(g.VMs, c.IDs[2])
	if v == nil {
		return fault.Invalid("~ Provided VM is invalid (does not exist).")
	}
	g.VMs = pick.Without(g.VMs, v)
	return c.Complete()
}

func leaveGroups(store *model.Store, v *model.VM) {
	for _, g := range store.AffinityGroups {
		g.VMs = pick.Without(g.VMs, v)
	}
}

// breaksAffinity reports whether v on h goes against a hard rule, or a soft one.
func breaksAffinity(store *model.Store, v *model.VM, h *model.Host, hard bool) bool {
	for _, g := range store.AffinityGroups {
		vms, hosts := g.AllVMs(), g.AllHosts()
		if !slices.Contains(vms, v) {
			continue
		}
		if g.HostsEnabled && g.HostsEnforcing == hard && len(hosts) > 0 && slices.Contains(hosts, h) != g.HostsPositive {
			return true
		}
		misplaced := func(peer *model.VM) bool {
			return peer != v && peer.Run.Host != nil && (peer.Run.Host == h) != g.VMsPositive
		}
		if g.VMsEnabled && g.VMsEnforcing == hard && slices.ContainsFunc(vms, misplaced) {
			return true
		}
	}
	return false
}
