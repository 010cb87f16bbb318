package model

import (
	"cmp"
	"fmt"
	"math"

	"terraform-provider-zvirt/simulator/wire"
)

const Unlimited = -1

type Quota struct {
	Object
	DataCenter    *DataCenter
	ClusterLimits []*QuotaLimit
	StorageLimits []*QuotaLimit

	ClusterSoft  int64 `api:"cluster_soft_limit_pct"`
	ClusterGrace int64 `api:"cluster_hard_limit_pct"`
	StorageSoft  int64 `api:"storage_soft_limit_pct"`
	StorageGrace int64 `api:"storage_hard_limit_pct"`
}

// QuotaLimit has the id of its cluster or domain, or of its quota if it covers all.
type QuotaLimit struct {
	Object
	quota *Quota
	kind  string // its element's name
	Scope *wire.Element

	VCPUs   *int64   `api:"vcpu_limit"`
	Memory  *float64 `api:"memory_limit"` // GiB
	Storage *int64   `api:"limit"`        // GiB
}

const (
	ClusterLimit = "quota_cluster_limit"
	StorageLimit = "quota_storage_limit"
)

func (st *Store) QuotasOf(dc *DataCenter) []*Quota {
	return st.Quotas.Where(func(q *Quota) bool { return q.DataCenter == dc })
}

func (q *Quota) IsDefault() bool { return q.ID == q.DataCenter.DefaultQuota.ID }

func NewQuota(dc *DataCenter, id, name string) *Quota {
	return &Quota{Object: NewObject(dc.Path()+"/quotas", id, name), DataCenter: dc}
}

func (q *Quota) NewLimit(kind string) *QuotaLimit {
	if kind == StorageLimit {
		return &QuotaLimit{
			Object: NewObject(q.Path()+"/quotastoragelimits", q.ID, ""), quota: q, kind: kind,
			Storage: new(int64(Unlimited)),
		}
	}
	return &QuotaLimit{
		Object: NewObject(q.Path()+"/quotaclusterlimits", q.ID, ""), quota: q, kind: kind,
		VCPUs: new(int64(Unlimited)), Memory: new(float64(Unlimited)),
	}
}

func (q *Quota) Limits(kind string) *[]*QuotaLimit {
	if kind == StorageLimit {
		return &q.StorageLimits
	}
	return &q.ClusterLimits
}

// Complete follows every change: a zero percentage becomes the default, and a kind without limits gets a general one.
// Since that excludes specific ones, the API can never add the first of those.
func (q *Quota) Complete() {
	q.ClusterSoft, q.StorageSoft = cmp.Or(q.ClusterSoft, 80), cmp.Or(q.StorageSoft, 80)
	q.ClusterGrace, q.StorageGrace = cmp.Or(q.ClusterGrace, 20), cmp.Or(q.StorageGrace, 20)
	for _, kind := range []string{ClusterLimit, StorageLimit} {
		if limits := q.Limits(kind); len(*limits) == 0 {
			*limits = []*QuotaLimit{q.NewLimit(kind)}
		}
	}
}

func (q *Quota) Parents() []Entity { return []Entity{q.DataCenter} }

func (q *Quota) Render(*Caller) *wire.Element {
	return q.Element("quota", "permissions", "quotaclusterlimits", "quotastoragelimits").Fill(q).Remove("comment").
		Add(q.DataCenter.Ref("data_center"))
}

func (l *QuotaLimit) Render(c *Caller) *wire.Element {
	e := l.Ref(l.kind).Fill(l).Remove("description", "comment").Add(l.quota.Ref("quota"), l.Scope)
	if l.kind == StorageLimit {
		return e.Set("usage", decimal(InGiB(l.StorageUsed(c.Disks.All()))))
	}
	vCPUs, memory := c.ClusterUsed(l, nil)
	return e.Set("memory_limit", decimal(*l.Memory)).Set("memory_usage", decimal(InGiB(memory))).
		Set("vcpu_usage", fmt.Sprint(vCPUs))
}

func InGiB(bytes int64) float64 { return float64(bytes) / float64(GiB) }

// decimal writes a whole number with ".0", as the engine does.
func decimal(n float64) string {
	if n == math.Trunc(n) {
		return fmt.Sprintf("%.1f", n)
	}
	return fmt.Sprint(n)
}

// ClusterUsed adds up the running VMs that count against a limit, but for one.
func (st *Store) ClusterUsed(l *QuotaLimit, except *VM) (vCPUs, memory int64) {
	for _, v := range st.VMs {
		if v != except && v.Run.Host != nil && v.Config.QuotaID == l.quota.ID && l.covers(v.Cluster.ID) {
			vCPUs, memory = vCPUs+v.Config.VCPUs(), memory+v.Config.Memory
		}
	}
	return vCPUs, memory
}

func (l *QuotaLimit) StorageUsed(disks []*Disk) (bytes int64) {
	for _, d := range disks {
		if d.Quota == l.quota && l.covers(d.Domain.ID) {
			bytes += d.Size
		}
	}
	return bytes
}

func (l *QuotaLimit) covers(id string) bool { return l.ID == l.quota.ID || l.ID == id }
