package engine

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"slices"

	"terraform-provider-zvirt/simulator/wire"
)

const unlimited = -1

type quota struct {
	object
	dataCenter    *dataCenter
	clusterLimits []*limit
	storageLimits []*limit

	ClusterSoft  int64 `api:"cluster_soft_limit_pct"`
	ClusterGrace int64 `api:"cluster_hard_limit_pct"`
	StorageSoft  int64 `api:"storage_soft_limit_pct"`
	StorageGrace int64 `api:"storage_hard_limit_pct"`
}

// limit has the id of its cluster or domain, or of its quota if it covers all.
type limit struct {
	object
	quota *quota
	kind  string // its element's name
	scope *wire.Element

	VCPUs   *int64   `api:"vcpu_limit"`
	Memory  *float64 `api:"memory_limit"` // GiB
	Storage *int64   `api:"limit"`        // GiB
}

const (
	clusterLimit = "quota_cluster_limit"
	storageLimit = "quota_storage_limit"
)

var (
	errQuotaInvalid = invalid("~ Quota is not valid.")
	errNoSuchQuota  = invalid("~ Quota doesn't exist.")
)

func (e *Engine) quotasOf(dc *dataCenter) []*quota {
	return e.quotas.where(func(q *quota) bool { return q.dataCenter == dc })
}

func (q *quota) isDefault() bool { return q.id == q.dataCenter.defaultQuota.id }

// quotaIn returns the quota with that id, which must be one of the data center's.
func (e *Engine) quotaIn(dc *dataCenter, id string) (*quota, error) {
	q := e.quotas[id]
	if q == nil {
		return nil, errNoSuchQuota
	}
	return q, when(q.dataCenter != dc, errQuotaInvalid)
}

func newQuota(dc *dataCenter, id, name string) *quota {
	return &quota{object: newObject(dc.path()+"/quotas", id, name), dataCenter: dc}
}

func (q *quota) newLimit(kind string) *limit {
	if kind == storageLimit {
		return &limit{object: newObject(q.path()+"/quotastoragelimits", q.id, ""), quota: q, kind: kind, Storage: new(int64(unlimited))}
	}
	return &limit{object: newObject(q.path()+"/quotaclusterlimits", q.id, ""), quota: q, kind: kind, VCPUs: new(int64(unlimited)), Memory: new(float64(unlimited))}
}

// complete follows every change: a zero percentage becomes the default, and a kind without limits gets a general one.
// Since that excludes specific ones, the API can never add the first of those.
func (q *quota) complete() {
	q.ClusterSoft, q.StorageSoft = cmp.Or(q.ClusterSoft, 80), cmp.Or(q.StorageSoft, 80)
	q.ClusterGrace, q.StorageGrace = cmp.Or(q.ClusterGrace, 20), cmp.Or(q.StorageGrace, 20)
	for _, kind := range []string{clusterLimit, storageLimit} {
		if limits := q.limits(kind); len(*limits) == 0 {
			*limits = []*limit{q.newLimit(kind)}
		}
	}
}

// NarrowQuota makes a quota cover one cluster only, as the portal can.
func (e *Engine) NarrowQuota(id, clusterID string, vCPUs int64) {
	defer e.lock()()
	q := e.quotas[id]
	l := q.newLimit(clusterLimit)
	l.id, l.scope, l.VCPUs = clusterID, e.clusters[clusterID].ref("cluster"), &vCPUs
	q.clusterLimits = []*limit{l}
}

func (q *quota) parents() []entity { return []entity{q.dataCenter} }

func (q *quota) render(*call) *wire.Element {
	return q.element("quota", "permissions", "quotaclusterlimits", "quotastoragelimits").Fill(q).Remove("comment").
		Add(q.dataCenter.ref("data_center"))
}

func (l *limit) render(c *call) *wire.Element {
	e := l.ref(l.kind).Fill(l).Remove("description", "comment").Add(l.quota.ref("quota"), l.scope)
	if l.kind == storageLimit {
		return e.Set("usage", decimal(inGiB(l.storageUsed(c.disks.all()))))
	}
	vCPUs, memory := c.clusterUsed(l, nil)
	return e.Set("memory_limit", decimal(*l.Memory)).Set("memory_usage", decimal(inGiB(memory))).
		Set("vcpu_usage", fmt.Sprint(vCPUs))
}

func inGiB(bytes int64) float64 { return float64(bytes) / float64(gib) }

// decimal writes a whole number with ".0", as the engine does.
func decimal(n float64) string {
	if n == math.Trunc(n) {
		return fmt.Sprintf("%.1f", n)
	}
	return fmt.Sprint(n)
}

// clusterUsed adds up the running VMs that count against a limit, but for one.
func (e *Engine) clusterUsed(l *limit, except *vm) (vCPUs, memory int64) {
	for _, v := range e.vms {
		if v != except && v.run.host != nil && v.config.QuotaID == l.quota.id && l.covers(v.cluster.id) {
			vCPUs, memory = vCPUs+v.config.vCPUs(), memory+v.config.Memory
		}
	}
	return vCPUs, memory
}

func (l *limit) storageUsed(disks []*disk) (bytes int64) {
	for _, d := range disks {
		if d.quota == l.quota && l.covers(d.domain.id) {
			bytes += d.Size
		}
	}
	return bytes
}

func (q *quota) enforced() bool { return q != nil && q.dataCenter.QuotaMode == "enabled" }

// covering returns the limit for a cluster or a domain.
func (q *quota) covering(limits []*limit, id string) *limit {
	return cmp.Or(byID(limits, q.id), byID(limits, id))
}

func (l *limit) covers(id string) bool { return l.id == l.quota.id || l.id == id }

func (c *call) mayConsume(q *quota) error {
	return when(c.need(consumeQuota, q) != nil,
		refusal(http.StatusForbidden, "~ The user is not a consumer of the Quota assigned to the resource."))
}

func exceeds(used, limit float64, grace int64) bool {
	return limit != unlimited && used > limit*float64(100+grace)/100
}

// checkClusterQuota validates the quota that v is to use. Only a running VM consumes it.
func (c *call) checkClusterQuota(v *vm, s *Settings) error {
	q, err := c.quotaIn(v.cluster.dataCenter, s.QuotaID)
	if err != nil || !q.enforced() {
		return err
	}
	return cmp.Or(c.mayConsume(q), when(q.covering(q.clusterLimits, v.cluster.id) == nil, errQuotaInvalid))
}

const noRoom = "Quota has insufficient cluster resources."

// checkRunQuota refuses to run v with these settings if its quota has no room for them, and logs that.
func (c *call) checkRunQuota(v *vm, s *Settings) error {
	q := c.quotas[s.QuotaID]
	if !q.enforced() {
		return nil
	}
	l := q.covering(q.clusterLimits, v.cluster.id)
	if err := cmp.Or(c.mayConsume(q), when(l == nil, errQuotaInvalid)); err != nil {
		return err
	}
	vCPUs, memory := c.clusterUsed(l, v)
	if !exceeds(float64(vCPUs+s.vCPUs()), float64(*l.VCPUs), q.ClusterGrace) &&
		!exceeds(inGiB(memory+s.Memory), *l.Memory, q.ClusterGrace) {
		return nil
	}
	c.alert(3006, v, "Cluster-Quota "+q.Name+" limit exceeded and operation was blocked.")
	return conflict("~ " + noRoom)
}

// checkStorageQuota refuses disks, new or changed, for which their quotas have no room.
func (c *call) checkStorageQuota(disks ...*disk) error {
	for _, d := range disks {
		q, old := d.quota, c.disks[d.id]
		if !q.enforced() || old != nil && old.quota == q && old.domain == d.domain && old.Size >= d.Size {
			continue
		}
		l := q.covering(q.storageLimits, d.domain.id)
		if err := cmp.Or(c.mayConsume(q), when(l == nil, errQuotaInvalid)); err != nil {
			return err
		}
		others := c.disks.where(func(other *disk) bool { return byID(disks, other.id) == nil })
		if exceeds(inGiB(l.storageUsed(slices.Concat(disks, others))), float64(*l.Storage), q.StorageGrace) {
			return conflict("~ Quota has insufficient storage resources.")
		}
	}
	return nil
}
