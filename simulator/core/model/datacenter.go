package model

import (
	"slices"

	"terraform-provider-zvirt/simulator/wire"
)

// Level is a compatibility level.
type Level struct {
	Major int64 `api:"version/major"`
	Minor int64 `api:"version/minor"`
}

// NewestLevel is the engine's own.
var NewestLevel = Level{4, 7}

func (l Level) IsBelow(other Level) bool { return l.Major*100+l.Minor < other.Major*100+other.Minor }

type DataCenter struct {
	Object
	DefaultQuota *Quota

	Level
	Local     bool   `api:"local"`
	QuotaMode string `api:"quota_mode" enum:"disabled audit enabled"`
}

// AddDataCenter adds one with its default quota. Ids that are "" are made up.
func (st *Store) AddDataCenter(id, name, quotaID string) *DataCenter {
	dc := st.DataCenters.Add(&DataCenter{Object: NewObject("datacenters", id, name), Level: NewestLevel, QuotaMode: "disabled"})
	dc.DefaultQuota = st.Quotas.Add(NewQuota(dc, quotaID, "Default"))
	dc.DefaultQuota.Complete()
	st.Publish(IDs.QuotaConsumer, dc.DefaultQuota)
	return dc
}

// StatusOf follows from a data center's storage domains.
func (st *Store) StatusOf(dc *DataCenter) string {
	switch domains := st.DomainsOf(dc); {
	case len(domains) == 0:
		return "uninitialized"
	case slices.ContainsFunc(domains, func(d *StorageDomain) bool { return d.Status != InMaintenance }):
		return "up"
	default:
		return InMaintenance
	}
}

func (d *DataCenter) Render(c *Caller) *wire.Element {
	e := d.Element("data_center", "clusters", "networks", "permissions", "qoss", "quotas", "storagedomains").Fill(d).Set("status",
		c.StatusOf(d))
	for _, text := range []string{"comment", "description"} {
		if e.Get(text) == "" {
			e.Remove(text)
		}
	}
	if len(c.DomainsOf(d)) > 0 {
		e.Set("storage_format", "v5")
	}
	return e
}
