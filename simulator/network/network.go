package network

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/core/search"
	"terraform-provider-zvirt/simulator/site"
)

var networkFields = rest.Searchable(search.Fields[*model.Network]{
	"datacenter": rest.One(func(n *model.Network) string { return n.DataCenter.Name }),
})

// mergeNetwork returns old with the request laid over it, validated.
func mergeNetwork(c *rest.Call, old *model.Network) (model.Network, error) {
	n := *old
	if c.Body.Has("vlan") {
		n.VLAN = nil
	}
	if err := cmp.Or(rest.Merge(c.Body, &n), site.MergeQoS(c, &n.QoS, "hostnetwork")); err != nil {
		return n, err
	}
	n.Usages = pick.All(n.Usages, func(usage string) bool { return usage == "vm" })
	return n, cmp.Or(
		fault.When(n.VLAN != nil && (*n.VLAN < 0 || *n.VLAN > 4094), fault.Invalid("VLAN ID must be a number between 0 and 4094.")),
		fault.When(n.MTU != 0 && n.MTU < 68, fault.Invalid("MTU must be 0 (the default) or at least 68.")),
		fault.When(n.Name == "" || utf8.RuneCountInString(n.Name) > 256,
			fault.Invalid("size must be between 1 and 256, Attribute: network.name")),
		checkNotBond(n.Name),
		fault.When(n.Name != old.Name, checkNetworkName(c.Store, n.DataCenter, n.Name)),
		fault.When(cmp.Or(c.Body.Get("data_center/@id"), n.DataCenter.ID) != n.DataCenter.ID,
			fault.Invalid("~ Change of Data Center ID is not allowed.")),
	)
}

func checkNotBond(name string) error {
	return fault.When(strings.HasPrefix(strings.ToLower(name), "bond"), fault.Invalid("Bad network name, network cannot start with 'bond'"))
}

func checkNetworkName(store *model.Store, dc *model.DataCenter, name string) error {
	return fault.When(store.NetworksIn(dc).Named(name) != nil,
		fault.Conflict("~ The name of the logical network '%s' is already used by an existing logical network "+
			"in the same data-center.\n-Please choose a different name.", name))
}

// addNetwork serves the top-level collection and a data center's.
func addNetwork(c *rest.Call) error {
	if len(c.IDs) > 0 {
		c.Body.Set("data_center/@id", c.IDs[0])
	}
	options := struct {
		Profile bool `api:"profile_required"`
	}{true}
	dc, err := c.DataCenters.Referenced(c.Body.Find("data_center"))
	if err := cmp.Or(
		c.Require("Network", "name", "data_center.id|name"),
		err,
		rest.Merge(c.Body, &options),
		c.Need(model.Administer, model.System),
	); err != nil {
		return err
	}
	n, err := mergeNetwork(c, model.NewNetwork("", "", dc))
	if err == nil && c.Body.Has("external_provider") {
		err = addToSDN(c, &n)
	}
	if err != nil {
		return err
	}
	installNetwork(c, &n, options.Profile)
	return c.Created(n.Render(c.Caller))
}

// installNetwork stores a network. Its profile comes only after the reply, and is not open to everyone.
func installNetwork(c *rest.Call, n *model.Network, withProfile bool) {
	c.StartJob(n.Name)
	c.GrantCreator(model.IDs.NetworkAdmin, c.Networks.Add(n))
	if !withProfile || !n.ForVMs() {
		return
	}
	c.Later(func() {
		if !c.Doomed && c.Networks[n.ID] != nil && model.ByName(c.ProfilesOf(n), n.Name) == nil {
			c.GrantCreator(model.IDs.NetworkAdmin, c.VNICProfiles.Add(c.NewVNICProfile("", n.Name, n)))
		}
	})
}

// updateNetwork tells the SDN nothing.
func updateNetwork(c *rest.Call, old *model.Network) error {
	n, err := mergeNetwork(c, old)
	templates := model.NamesOf(c.Templates.Where(func(t *model.Template) bool { return t.Uses(c.ProfilesOf(old)) }))
	hosts := model.NamesOf(c.Hosts.Where(func(h *model.Host) bool { return h.AttachmentOf(old) != nil }))
	rewired := n.ForVMs() != old.ForVMs() || (n.VLAN == nil) != (old.VLAN == nil) || n.VLAN != nil && *n.VLAN != *old.VLAN
	if err := cmp.Or(err,
		fault.When(n.PortIsolation != old.PortIsolation,
			fault.Invalid("~ Port isolation option cannot be updated after Network is defined.")),
		fault.When(old.ExternalID != "" && rewired,
			fault.Invalid("~ External network details (except name, description and MTU) cannot be changed.")),
		fault.When(n.Name != old.Name, cmp.Or(errNetworkUsed.by("host", hosts), errNetworkUsed.by("template", templates))),
		fault.When(!n.ForVMs(), checkUnused(c.Store, errNetworkUsed, nil, c.ProfilesOf(old)...)),
	); err != nil {
		return err
	}
	for _, p := range c.ProfilesOf(old) {
		if !n.ForVMs() {
			forgetProfile(c.Store, p)
		} else if p.Name == old.Name {
			p.Name = n.Name
		}
	}
	if rewired || n.MTU != old.MTU {
		unsync(c.Store, c.ProfilesOf(old)...)
	}
	*old = n
	return rest.Show(c, old)
}

func errManagement(n *model.Network) error {
	return fault.When(n.Management, fault.Invalid("The Management Network ('%s') is mandatory and cannot be removed.", n.Name))
}

// removeNetwork leaves an external network in the SDN.
func removeNetwork(c *rest.Call, n *model.Network) error {
	linked := strings.Join(model.NamesOf(c.Networks.Where(func(other *model.Network) bool { return other.Physical == n })), ", ")
	if err := cmp.Or(errManagement(n), checkUnused(c.Store, errNetworkUsed, nil, c.ProfilesOf(n)...),
		fault.When(linked != "", fault.Conflict("~ Cannot remove physical network linked to external networks: %s.", linked)),
	); err != nil {
		return err
	}
	Forget(c.Store, n)
	return c.Complete()
}

// Forget takes a network out of the engine, with its profiles.
func Forget(store *model.Store, n *model.Network) {
	for _, p := range store.ProfilesOf(n) {
		forgetProfile(store, p)
	}
	for _, cl := range store.Clusters {
		leaveCluster(store, n, cl)
	}
	delete(store.Networks, n.ID)
	delete(store.Grants, n.ID)
}
