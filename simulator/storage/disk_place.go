package storage

import (
	"cmp"
	"net/http"

	"terraform-provider-zvirt/simulator/access"
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/site"
	"terraform-provider-zvirt/simulator/wire"
)

var (
	errNoDiskProfile  = fault.New(http.StatusForbidden, "~ The user doesn't have permissions to attach Disk Profile to the Disk.")
	errTemplateAbsent = fault.Invalid("~ The selected Storage Domain does not contain the VM Template.")
)

// placeDisk applies the domain, the profile and the quota that a request names.
func placeDisk(c *rest.Call, d *model.Disk, request *wire.Element) (err error) {
	before := d.Domain
	if ref := cmp.Or(request.Find("storage_domains/storage_domain"), request.Find("storage_domain")); ref != nil {
		if d.Domain, err = c.StorageDomains.Referenced(ref); err != nil {
			return err
		}
	}
	if d.Domain == nil {
		return fault.Invalid("~ Storage Domain hasn't been specified.")
	}
	if d.Quota == nil {
		d.Quota = d.Domain.DataCenter.DefaultQuota
	}
	if d.Domain != before || d.Profile == nil {
		d.Profile = pick.First(d.Domain.Profiles, func(p *model.DiskProfile) bool { return c.Need(model.AttachDiskProfile, p) == nil })
	}
	if err := assignQuotaAndProfile(c, d, request); err != nil {
		return err
	}
	return fault.When(d.Profile == nil, errNoDiskProfile)
}

func assignQuotaAndProfile(c *rest.Call, d *model.Disk, request *wire.Element) error {
	if id := request.Get("quota/@id"); id != "" {
		q, err := access.QuotaIn(c.Store, d.Domain.DataCenter, id)
		if err != nil {
			return err
		}
		d.Quota = q
	}
	if id := request.Get("disk_profile/@id"); id != "" {
		if d.Profile = c.DiskProfiles[id]; d.Profile == nil {
			return fault.Invalid("~ Cannot find a disk profile defined on storage domain %s.", d.Domain.ID)
		} else if d.Profile.Domain != d.Domain {
			return fault.Invalid("~ Disk Profile %s with id %s is not assigned to Storage Domain %s.", d.Profile.Name, id, d.Domain.Name)
		}
	}
	return fault.When(d.Profile != nil && c.Need(model.AttachDiskProfile, d.Profile) != nil, errNoDiskProfile)
}

// PlanCopy returns a full or a thin copy of a disk, not yet stored. It keeps the quota of its source, whatever the VM's is.
func PlanCopy(c *rest.Call, source *model.Disk, override *wire.Element, full bool) (*model.Disk, error) {
	d := source.Copy()
	wanted := d.DiskSettings
	if err := cmp.Or(rest.Merge(override, &wanted), placeDisk(c, d, override)); err != nil {
		return nil, err
	}
	if d.Domain.DataCenter != source.Domain.DataCenter {
		return nil, fault.ErrNoSuchDomain
	}
	d.Name = cmp.Or(override.Get("alias"), override.Get("name"), d.Name)
	if full {
		// Backup is validated, and then forgotten.
		d.Format, d.Sparse = wanted.Format, wanted.Sparse
		return d, cmp.Or(checkConfiguration(&wanted, d.Domain), site.CheckSpace(c.Store, d.Domain, d.ActualSize()))
	}
	d.Format, d.Sparse, d.Backup, d.Parent = "cow", true, wanted.Backup, source
	return d, cmp.Or(
		fault.When(override != nil && wanted.Format == "raw",
			fault.Invalid("~ Thin provisioned template disks can not be defined as Raw.")),
		fault.When(!source.IsOn(d.Domain), errTemplateAbsent),
	)
}
