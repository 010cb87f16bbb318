package site

import (
	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/core/search"
	"terraform-provider-zvirt/simulator/wire"
)

var domainFields = rest.Searchable(search.Fields[*model.StorageDomain]{
	"datacenter": func(d *model.StorageDomain) []string {
		return model.NamesOf(pick.Without([]*model.DataCenter{d.DataCenter}, nil))
	},
	"status": rest.One(func(d *model.StorageDomain) string { return d.Status }),
})

func renderAttachedDomain(c *rest.Call, d *model.StorageDomain) *wire.Element {
	e := d.Render(c.Caller).Set("status", d.Status).Add(d.DataCenter.Ref("data_center"))
	e.Href = d.DataCenter.Href() + "/" + d.Path()
	return e
}

func listAttachedDomains(c *rest.Call, dc *model.DataCenter) error {
	domains := c.StorageDomains.Where(func(d *model.StorageDomain) bool { return d.DataCenter == dc && c.Sees(d) })
	return rest.ShowEach(c, "storage_domains", domains, func(d *model.StorageDomain) *wire.Element { return renderAttachedDomain(c, d) })
}

func showAttachedDomain(c *rest.Call, d *model.StorageDomain) error {
	if model.IDOf(d.DataCenter) != c.IDs[0] {
		return fault.ErrNotFound
	}
	return c.OK(renderAttachedDomain(c, d))
}

// CheckSpace refuses more bytes than a storage domain has free.
func CheckSpace(store *model.Store, on *model.StorageDomain, bytes int64) error {
	used, _ := store.DomainUsage(on)
	return fault.When(bytes > model.DomainBytes-used, fault.Conflict("~ Low disk space on Storage Domain %s.", on.Name))
}
