package engine

import (
	"cmp"
	"slices"
)

func (c *call) mergeProfile(old *vnicProfile) (vnicProfile, error) {
	p := *old
	if err := cmp.Or(merge(c.body, &p), c.mergeQoS(&p.qos, "network")); err != nil {
		return p, err
	}
	filterID, passThrough, isNew := c.body.Get("network_filter/@id"), p.PassThrough == "enabled", c.vnicProfiles[p.id] == nil
	if c.body.Has("network_filter") || isNew && passThrough {
		p.filter = c.networkFilters[filterID]
	}
	unknown := first(p.CustomProperties, func(p Property) bool { return p.Name != securityGroups })
	return p, cmp.Or(
		when(p.Name == "", invalid("size must be between 1 and 256, Attribute: vnicProfile.name")),
		when(!p.network.forVMs(), invalid("~ VM network interface profiles cannot be added to a non-VM network. Please make sure the network is a VM network.")),
		when(p.Name != old.Name && byName(c.profilesOf(p.network), p.Name) != nil,
			conflict("~ The VM network interface profile's name is already used by an existing profile for the same network.\n-Please choose a different name.")),
		when(cmp.Or(c.body.Get("network/@id"), p.network.id) != p.network.id, invalid("~ VM network interface profile's network cannot be changed.")),
		when(filterID != "" && p.filter == nil, invalid("~ The network filter with id %s does not exist.", filterID)),
		when(p.PortMirroring && p.network.externalID != "", invalid("~ External network cannot be used when port mirroring is set.")),
		when(p.PortMirroring != old.PortMirroring || p.PassThrough != old.PassThrough, c.checkUnused(errProfileUsed, nil, old)),
		when(passThrough && (p.PortMirroring || p.qos != nil || p.filter != nil), invalid("~ 'Port Mirroring,'Qos' and 'Network Filter' are not supported on passthrough profiles.")),
		when(passThrough && p.network.PortIsolation,
			invalid("~ Networks with Port Isolation enabled are not supported on passthrough profiles.")),
		when(unknown.Name != "", invalid(propertiesText, "are not configured by the system", unknown.Name)),
	)
}

func (c *call) updateProfile(old *vnicProfile) error {
	p, err := c.mergeProfile(old)
	if err != nil {
		return err
	}
	if p.filter != old.filter || p.qos != old.qos || !slices.Equal(p.CustomProperties, old.CustomProperties) {
		c.unsync(old)
	}
	*old = p
	return show(c, old)
}

// addProfile serves the top-level collection and a network's.
func (c *call) addProfile() error {
	if len(c.ids) > 0 {
		c.body.Set("network/@id", c.ids[0])
	}
	n, err := c.networks.referenced(c.body.Find("network"))
	if err := cmp.Or(c.mandatory("profile", "name"), c.require("VnicProfile", "network.id"), err,
		c.need(administer, system)); err != nil {
		return err
	}
	p, err := c.mergeProfile(c.newProfile("", "", n))
	if err != nil {
		return err
	}
	c.grantCreator(IDs.NetworkAdmin, c.vnicProfiles.add(&p))
	return c.created(p.render(c))
}

func (c *call) removeProfile(p *vnicProfile) error {
	if err := c.checkUnused(errProfileUsed, nil, p); err != nil {
		return err
	}
	c.forgetProfile(p)
	return c.complete()
}

func (e *Engine) forgetProfile(p *vnicProfile) {
	delete(e.vnicProfiles, p.id)
	delete(e.grants, p.id)
}
