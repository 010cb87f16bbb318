package provision

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

var errLUNUnusable = fault.Invalid("Physical device initialization failed. Please check that the device is empty and " +
	"accessible by the host.")

func addDomain(c *rest.Call) error {
	h, err := c.Hosts.Referenced(c.Body.Find("host"))
	if err := cmp.Or(c.Require("StorageDomain", "host.id|name", "type", "storage", "name"), err, c.Need(model.Administer, model.System),
		fault.When(c.StorageDomains.Named(c.Body.Get("name")) != nil, fault.Conflict("~ The Storage Domain name is already in use.")),
		rest.Merge(c.Body, new(model.StorageDomain)),
	); err != nil {
		return err
	}
	if h.Status != model.HostUp {
		return fault.Conflict("~ Operation can be performed only when Host status is Up.")
	}
	find := fileVolume
	if kind := c.Body.Get("storage/type"); kind == "iscsi" || kind == "fcp" {
		find = blockVolume
	}
	volume, err := find(c, h)
	if err != nil {
		return err
	}
	d := c.AddDomain("", volume, "")
	_ = rest.Merge(c.Body, d) // it has been tried
	d.Profiles[0].Name = d.Name
	return c.Created(d.Render(c.Caller).Set("status", "unknown"))
}

// fileVolume takes over whatever lies on the path. An id in the request is then looked for there.
func fileVolume(c *rest.Call, _ *model.Host) (*model.Volume, error) {
	wanted := &model.Volume{Type: c.Body.Get("storage/type"), Address: c.Body.Get("storage/address"), Root: c.Body.Get("storage/path")}
	old := pick.First(c.Volumes, func(v *model.Volume) bool { return v.Address == wanted.Address && v.Root == wanted.Root })
	switch {
	case old == nil:
		return wanted, nil
	case c.StorageDomains[old.DomainID] != nil:
		return nil, fault.Conflict("~ Storage connection %s already exists for %s.", old.DomainID, c.StorageDomains[old.DomainID].Name)
	default:
		return old, fault.When(cmp.Or(c.Body.ID, old.DomainID) != old.DomainID, fault.ErrValidation)
	}
}

func blockVolume(c *rest.Call, h *model.Host) (*model.Volume, error) {
	if c.Body.Get("import") == "true" {
		old := pick.First(unknownVolumes(c, h), func(v *model.Volume) bool { return v.DomainID == c.Body.ID })
		return old, fault.When(old == nil, fault.ErrNoSuchDomain)
	}
	volume := &model.Volume{Type: c.Body.Get("storage/type"), GroupID: uuid.NewString()}
	return volume, extend(c, h, volume)
}

// extend adds the request's LUNs that a volume lacks. With override_luns it erases what they held.
func extend(c *rest.Call, h *model.Host, volume *model.Volume) error {
	var added []model.LUN
	for _, e := range c.Body.All("storage/logical_units/logical_unit") {
		h.Targets = append(h.Targets, e.Get("target"))
		lun := pick.First(model.LUNsSeenBy(h), func(lun model.LUN) bool { return lun.ID == e.ID })
		switch holder := c.VolumeWith(lun); {
		case holder == volume:
			continue
		case holder != nil && c.StorageDomains[holder.DomainID] != nil:
			return fault.Conflict("~ The following LUNs are already part of existing storage domains: %s (%s).",
				lun.ID, c.StorageDomains[holder.DomainID].Name)
		case lun.ID == "" || holder != nil && c.Body.Get("storage/override_luns") != "true":
			return errLUNUnusable
		default:
			c.Volumes, added = pick.Without(c.Volumes, holder), append(added, lun)
		}
	}
	volume.LUNs = append(volume.LUNs, added...)
	return nil
}

// unknownVolumes are those on a host's LUNs that are no domain of the engine.
func unknownVolumes(c *rest.Call, h *model.Host) []*model.Volume {
	return pick.All(c.Volumes, func(v *model.Volume) bool {
		return v.LUNs != nil && c.StorageDomains[v.DomainID] == nil && slices.Contains(model.LUNsSeenBy(h), v.LUNs[0])
	})
}

func discoverDomains(c *rest.Call, h *model.Host) error {
	found := wire.New("storage_domains")
	for _, v := range unknownVolumes(c, h) {
		found.Add(wire.New("storage_domain").Set("@id", v.DomainID).Set("storage/type", v.Type).Set("storage/volume_group/@id", v.GroupID))
	}
	return c.OK(wire.New("action", found).Set("status", "complete"))
}

// updateDomain ignores a new address, path or mount, and LUNs that are left out.
func updateDomain(c *rest.Call, d *model.StorageDomain) error {
	wanted := *d
	err := rest.Merge(c.Body, &wanted)
	other := c.StorageDomains.Named(wanted.Name)
	if err := cmp.Or(err, fault.When(d.Status == model.Unattached, errStatus(d)),
		fault.When(other != nil && other != d, fault.Conflict("~ The Storage Domain name is already in use.")),
	); err != nil {
		return err
	}
	if h := c.Hosts[c.Body.Get("host/@id")]; h != nil && d.IsBlock() {
		if err := extend(c, h, d.Volume); err != nil {
			return err
		}
	}
	wanted.Mount = d.Mount
	*d = wanted
	return rest.Show(c, d)
}

// A domain's one connection has the domain's id.
func listConnections(c *rest.Call, d *model.StorageDomain) error {
	return c.OK(wire.New("storage_connections", wire.New("storage_connection").Set("@id", d.ID).Set("type", d.Type)))
}

func updateConnection(c *rest.Call, d *model.StorageDomain) error {
	mount := d.Mount
	if err := cmp.Or(rest.Merge(wire.New("", wire.New("storage", c.Body.Children...)), &mount),
		fault.When(d.Status == model.Active, fault.Invalid("~ The relevant storage domains are not in maintenance: %s", d.Name)),
	); err != nil {
		return err
	}
	d.Mount = mount
	return c.OK(wire.New("storage_connection").Set("@id", d.ID))
}

// removeDomain erases with format whatever the domain holds.
func removeDomain(c *rest.Call, d *model.StorageDomain) error {
	if d.Status != model.Unattached {
		return errInaccessible
	}
	if h := c.Hosts.Find(c.Parameter("host")); h == nil || h.Status != model.HostUp {
		return fault.Conflict("~ Operation can be performed only when Host status is Up.")
	}
	if c.Option("format") {
		c.Volumes = pick.Without(c.Volumes, d.Volume)
	}
	for _, p := range d.Profiles {
		delete(c.DiskProfiles, p.ID)
		delete(c.Grants, p.ID)
	}
	delete(c.StorageDomains, d.ID)
	delete(c.Grants, d.ID)
	return c.Complete()
}
