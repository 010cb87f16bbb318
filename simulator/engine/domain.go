package engine

import (
	"fmt"

	"terraform-provider-zvirt/simulator/search"
	"terraform-provider-zvirt/simulator/wire"
)

const (
	domainBytes      = int64(1) << 50
	maxBlockDiskSize = 8192 * gib
)

type domain struct {
	object
	dataCenter *dataCenter
	block      bool
	profiles   []*diskProfile
}

var domainFields = searchable(search.Fields[*domain]{
	"datacenter": one(func(d *domain) string { return d.dataCenter.Name }),
	"status":     one(func(*domain) string { return "active" }),
})

func (d *domain) isIn(dc *dataCenter) bool { return d != nil && d.dataCenter == dc }

func (d *domain) parents() []entity { return []entity{d.dataCenter} }

// render has no status, which only the data center's view of a domain shows.
func (d *domain) render(c *call) *wire.Element {
	used, committed := c.usage(d)
	e := d.element("storage_domain", "diskprofiles", "disks", "permissions").
		Set("available", fmt.Sprint(domainBytes-used)).Set("backup", "false").Set("block_size", "512").
		Set("committed", fmt.Sprint(committed)).Set("critical_space_action_blocker", "5").Set("discard_after_delete", "false").
		Set("external_status", "ok").Set("master", fmt.Sprint(d.id == IDs.Data || d.id == IDs.RemoteDomain))
	if d.block {
		e.Set("storage/type", "iscsi")
	} else {
		e.Set("storage/address", "nfs.example.com").Set("storage/path", "/exports/"+d.Name).Set("storage/type", "nfs")
	}
	if !c.filtered {
		e.Add(wire.New("data_centers", d.dataCenter.ref("data_center")))
	}
	return e.Set("storage_format", "v5").Set("type", "data").Set("used", fmt.Sprint(used)).
		Set("wipe_after_delete", "false")
}

func (c *call) renderAttachedDomain(d *domain) *wire.Element {
	e := d.render(c).Set("status", "active").Add(d.dataCenter.ref("data_center"))
	e.Href = d.dataCenter.href() + "/" + d.path()
	return e
}

func (c *call) listAttachedDomains(dc *dataCenter) error {
	domains := c.domains.where(func(d *domain) bool { return d.dataCenter == dc && c.sees(d) })
	return showEach(c, "storage_domains", domains, c.renderAttachedDomain)
}

func (c *call) showAttachedDomain(d *domain) error {
	if d.dataCenter.id != c.ids[0] {
		return errNotFound
	}
	return c.ok(c.renderAttachedDomain(d))
}

func (e *Engine) disksOn(on *domain) []*disk {
	return e.disks.where(func(d *disk) bool { return d.isOn(on) })
}

func (e *Engine) usage(of *domain) (used, committed int64) {
	for _, d := range e.disks {
		if d.domain == of {
			used += d.actualSize()
			committed += d.Size
		}
	}
	return used, committed
}

func (e *Engine) checkSpace(on *domain, bytes int64) error {
	used, _ := e.usage(on)
	return when(bytes > domainBytes-used, conflict("~ Low disk space on Storage Domain %s.", on.Name))
}
