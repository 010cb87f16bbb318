package access

import (
	"cmp"
	"net/http"
	"slices"

	"terraform-provider-zvirt/simulator/core/fault"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/rest"
)

var (
	errQuotaInvalid = fault.Invalid("~ Quota is not valid.")
	errNoSuchQuota  = fault.Invalid("~ Quota doesn't exist.")
)

// QuotaIn returns the quota with that id, which must be one of the data center's.
func QuotaIn(store *model.Store, dc *model.DataCenter, id string) (*model.Quota, error) {
	q := store.Quotas[id]
	if q == nil {
		return nil, errNoSuchQuota
	}
	return q, fault.When(q.DataCenter != dc, errQuotaInvalid)
}

func enforced(q *model.Quota) bool { return q != nil && q.DataCenter.QuotaMode == "enabled" }

// coveringLimit returns the limit for a cluster or a domain.
func coveringLimit(q *model.Quota, limits []*model.QuotaLimit, id string) *model.QuotaLimit {
	return cmp.Or(model.ByID(limits, q.ID), model.ByID(limits, id))
}

func mayConsume(c *rest.Call, q *model.Quota) error {
	return fault.When(c.Need(model.ConsumeQuota, q) != nil,
		fault.New(http.StatusForbidden, "~ The user is not a consumer of the Quota assigned to the resource."))
}

func exceeds(used, limit float64, grace int64) bool {
	return limit != model.Unlimited && used > limit*float64(100+grace)/100
}

// CheckClusterQuota validates the quota that v is to use. Only a running VM consumes it.
func CheckClusterQuota(c *rest.Call, v *model.VM, s *model.Settings) error {
	q, err := QuotaIn(c.Store, v.Cluster.DataCenter, s.QuotaID)
	if err != nil || !enforced(q) {
		return err
	}
	return cmp.Or(mayConsume(c, q), fault.When(coveringLimit(q, q.ClusterLimits, v.Cluster.ID) == nil, errQuotaInvalid))
}

// NoRoomInQuota is why a quota refuses to run a VM. Events quote it.
const NoRoomInQuota = "Quota has insufficient cluster resources."

// CheckRunQuota refuses to run v with these settings if its quota has no room for them, and logs that.
func CheckRunQuota(c *rest.Call, v *model.VM, s *model.Settings) error {
	q := c.Quotas[s.QuotaID]
	if !enforced(q) {
		return nil
	}
	l := coveringLimit(q, q.ClusterLimits, v.Cluster.ID)
	if err := cmp.Or(mayConsume(c, q), fault.When(l == nil, errQuotaInvalid)); err != nil {
		return err
	}
	vCPUs, memory := c.ClusterUsed(l, v)
	if !exceeds(float64(vCPUs+s.VCPUs()), float64(*l.VCPUs), q.ClusterGrace) &&
		!exceeds(model.InGiB(memory+s.Memory), *l.Memory, q.ClusterGrace) {
		return nil
	}
	c.Alert(3006, v, "Cluster-Quota "+q.Name+" limit exceeded and operation was blocked.")
	return fault.Conflict("~ " + NoRoomInQuota)
}

// CheckStorageQuota refuses disks, new or changed, for which their quotas have no room.
func CheckStorageQuota(c *rest.Call, disks ...*model.Disk) error {
	for _, d := range disks {
		q, old := d.Quota, c.Disks[d.ID]
		if !enforced(q) || old != nil && old.Quota == q && old.Domain == d.Domain && old.Size >= d.Size {
			continue
		}
		l := coveringLimit(q, q.StorageLimits, d.Domain.ID)
		if err := cmp.Or(mayConsume(c, q), fault.When(l == nil, errQuotaInvalid)); err != nil {
			return err
		}
		others := c.Disks.Where(func(other *model.Disk) bool { return model.ByID(disks, other.ID) == nil })
		if exceeds(model.InGiB(l.StorageUsed(slices.Concat(disks, others))), float64(*l.Storage), q.StorageGrace) {
			return fault.Conflict("~ Quota has insufficient storage resources.")
		}
	}
	return nil
}
