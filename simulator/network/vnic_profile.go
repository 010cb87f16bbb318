package network

import (
	"cmp"
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/site"
)

func mergeProfile(c *rest.Call, old *model.VNICProfile) (model.VNICProfile, error) {
	p := *old
	if err := cmp.Or(rest.Merge(c.Body, &p), site.MergeQoS(c, &p.QoS, "network")); err != nil {
		return p, err
	}
	filterID, passThrough, isNew := c.Body.Get("network_filter/@id"), p.PassThrough == "enabled", c.VNICProfiles[p.ID] == nil
	if c.Body.Has("network_filter") || isNew && passThrough {
		p.Filter = c.NetworkFilters[filterID]
	}
	vms := c.VMs.Where(func(v *model.VM) bool { return v.Uses([]*model.VNICProfile{old}) })
	unknown := pick.First(p.CustomProperties, func(p model.Property) bool { return p.Name != securityGroups })
	return p, cmp.Or(
		fault.When(p.Name == "", fault.Invalid("size must be between 1 and 256, Attribute: vnicProfile.name")),
		fault.When(!p.Network.ForVMs(),
			fault.Invalid("~ VM network interface profiles cannot be added to a non-VM network. "+
				"Please make sure the network is a VM network.")),
		fault.When(p.Name != old.Name && model.ByName(c.ProfilesOf(p.Network), p.Name) != nil,
			fault.Conflict("~ The VM network interface profile's name is already used by an existing profile "+
				"for the same network.\n-Please choose a different name.")),
		fault.When(cmp.Or(c.Body.Get("network/@id"), p.Network.ID) != p.Network.ID,
			fault.Invalid("~ VM network interface profile's network cannot be changed.")),
		fault.When(filterID != "" && p.Filter == nil, fault.Invalid("~ The network filter with id %s does not exist.", filterID)),
		fault.When(p.PortMirroring && p.Network.ExternalID != "",
			fault.Invalid("~ External network cannot be used when port mirroring is set.")),
		fault.When(p.PortMirroring != old.PortMirroring || p.PassThrough != old.PassThrough,
			errProfileUsed.by("virtual machine", model.NamesOf(vms))), // a template's NIC is no obstacle
		fault.When(passThrough && (p.PortMirroring || p.QoS != nil || p.Filter != nil),
			fault.Invalid("~ 'Port Mirroring,'Qos' and 'Network Filter' are not supported on passthrough profiles.")),
		fault.When(passThrough && p.Network.PortIsolation,
			fault.Invalid("~ Networks with Port Isolation enabled are not supported on passthrough profiles.")),
		fault.When(unknown.Name != "", fault.BadProperties("are not configured by the system", unknown.Name)),
	)
}

func updateProfile(c *rest.Call, old *model.VNICProfile) error {
	p, err := mergeProfile(c, old)
	if err != nil {
		return err
	}
	if p.Filter != old.Filter || p.QoS != old.QoS || !slices.Equal(p.CustomProperties, old.CustomProperties) {
		unsync(c.Store, old)
	}
	*old = p
	return rest.Show(c, old)
}

// addProfile serves the top-level collection and a network's.
func addProfile(c *rest.Call) error {
	if len(c.IDs) > 0 {
		c.Body.Set("network/@id", c.IDs[0])
	}
	n, err := c.Networks.Referenced(c.Body.Find("network"))
	if err := cmp.Or(c.Mandatory("profile", "name"), c.Require("VnicProfile", "network.id"), err,
		c.Need(model.Administer, model.System)); err != nil {
		return err
	}
	p, err := mergeProfile(c, c.NewVNICProfile("", "", n))
	if err != nil {
		return err
	}
	c.GrantCreator(model.IDs.NetworkAdmin, c.VNICProfiles.Add(&p))
	return c.Created(p.Render(c.Caller))
}

func removeProfile(c *rest.Call, p *model.VNICProfile) error {
	if err := checkUnused(c.Store, errProfileUsed, nil, p); err != nil {
		return err
	}
	forgetProfile(c.Store, p)
	return c.Complete()
}

func forgetProfile(store *model.Store, p *model.VNICProfile) {
	delete(store.VNICProfiles, p.ID)
	delete(store.Grants, p.ID)
}

// AddPublicProfile stores a vNIC profile that everyone may use.
func AddPublicProfile(store *model.Store, p *model.VNICProfile) {
	store.Publish(model.IDs.VNICProfileUser, store.VNICProfiles.Add(p))
}

// unsync marks the NICs that go on running with the old settings of the profiles.
func unsync(store *model.Store, profiles ...*model.VNICProfile) {
	for _, v := range store.VMs {
		for _, n := range v.NICs {
			n.OutOfSync = n.OutOfSync || v.Run.Host != nil && n.Plugged && slices.Contains(profiles, n.Profile)
		}
	}
}
