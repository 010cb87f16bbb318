package storage

import (
	"cmp"
	"strings"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/site"
)

func profilesOf(d *model.StorageDomain) []*model.DiskProfile { return d.Profiles }

func mergeDiskProfile(c *rest.Call, old *model.DiskProfile) (model.DiskProfile, error) {
	p := *old
	if err := cmp.Or(rest.Merge(c.Body, &p), site.MergeQoS(c, &p.QoS, "storage")); err != nil {
		return p, err
	}
	return p, cmp.Or(
		fault.When(p.Name == "" || !model.NameSyntax.MatchString(p.Name),
			fault.Invalid(`Name must be formed of alphanumeric characters, numbers or "-_."`)),
		fault.When(p.Name != old.Name && model.ByName(p.Domain.Profiles, p.Name) != nil, fault.Invalid("~ Profile name is in use.")),
		fault.When(cmp.Or(c.Body.Get("storage_domain/@id"), p.Domain.ID) != p.Domain.ID, fault.Invalid("~ Cannot change profile.")),
	)
}

// addDiskProfile serves the top-level collection and a domain's.
func addDiskProfile(c *rest.Call) error {
	if len(c.IDs) > 0 {
		c.Body.Set("storage_domain/@id", c.IDs[0])
	}
	d, err := c.StorageDomains.Referenced(c.Body.Find("storage_domain"))
	if err := cmp.Or(c.Mandatory("profile", "name"), c.Require("DiskProfile", "storage_domain.id"), err,
		c.Need(model.Administer, model.System)); err != nil {
		return err
	}
	p, err := mergeDiskProfile(c, &model.DiskProfile{Object: model.NewObject("diskprofiles", "", ""), Domain: d})
	if err != nil {
		return err
	}
	d.Profiles = append(d.Profiles, c.DiskProfiles.Add(&p))
	return c.Created(p.Render(c.Caller))
}

func removeDiskProfile(c *rest.Call, p *model.DiskProfile) error {
	if len(p.Domain.Profiles) == 1 {
		return fault.Invalid("~ Cannot remove last Disk profile in Storage Domain.")
	}
	if users := model.NamesOf(c.Disks.Where(func(d *model.Disk) bool { return d.Profile == p })); len(users) > 0 {
		return fault.Invalid("~ Several Disks (%d) are using this Profile:\n%s\n"+
			" - Please remove it from all Disks that are using it and try again.", len(users), strings.Join(users, "\n"))
	}
	p.Domain.Profiles = pick.Without(p.Domain.Profiles, p)
	delete(c.DiskProfiles, p.ID)
	delete(c.Grants, p.ID)
	return c.Complete()
}
