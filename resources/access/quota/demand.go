package quota

import (
	"context"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Meter is the parts of the client that tell what a quota has left.
type Meter struct {
	*lifecycle.Run
	DataCenters    site.DataCenters
	StorageDomains site.StorageDomains
	Quotas         access.Quotas
}

// Demand is what a VM or a disk takes of a quota. Memory and Storage are bytes.
type Demand struct{ VCPUs, Memory, Storage int64 }

// Request is a wish to go from one demand to another, in one cluster or on one storage domain.
type Request struct {
	DataCenterID, QuotaID string
	ClusterID, DomainID   string
	// Held is the part of the quota's present usage that Wanted takes the place of.
	Held, Wanted Demand
}

// Shortfall is why a quota will not grant a Request.
type Shortfall struct {
	Text string
	// Outlook says whether the same run can make room.
	Outlook schema.Outlook
	// shared means that others could make room by using less.
	shared bool
}

// Report adds the shortfall, if there is one, to a plan: as a warning where the same apply may still make room.
func (s *Shortfall) Report(d *schema.Diagnostics, path schema.Path) {
	switch {
	case s == nil:
	case s.shared && s.Outlook != schema.Stays: // so may the predecessor of a replacement
		d.Warnf(path, "Over quota", "%s Apply refuses the change unless there is room by then.", s.Text)
	default:
		d.Obstaclef(s.Outlook, path, "Over quota", "%s", s.Text)
	}
}

// Check returns what an enforced quota lacks, or nil. So it does for a user who may not read quotas.
func (r Request) Check(ctx context.Context, e Meter) (*Shortfall, error) {
	dataCenter, err := e.DataCenters.Get(ctx, r.DataCenterID)
	if err != nil || dataCenter.QuotaMode != "enabled" || r.QuotaID == "" {
		return nil, unlessHidden(err)
	}
	quota, err := e.Quotas.Get(ctx, r.DataCenterID, r.QuotaID)
	if err != nil {
		return nil, unlessHidden(err)
	}
	gauges, err := r.gauges(ctx, e, quota)
	for _, g := range gauges {
		if g.fits() {
			continue
		}
		shortfall := &Shortfall{
			Text: fmt.Sprintf("Quota %q allows %s, its grace of %d%% included. Others use %s, and this needs %s. "+
				"Ask for less, free some of it, or raise its %s.", client.Value(quota.Name),
				g.word(g.allowed()), g.grace, g.word(g.others()), g.word(g.wanted), schema.At(g.attribute)),
			Outlook: schema.MayClear, shared: g.wanted <= g.allowed() || e.WillChange(r.QuotaID),
		}
		if !shortfall.shared {
			shortfall.Outlook = e.Outlook(r.QuotaID, false)
		}
		return shortfall, nil
	}
	return nil, unlessHidden(err)
}

func unlessHidden(err error) error {
	if client.IsDenied(err) {
		return nil
	}
	return client.UnlessGone(err)
}

// gauge is one limit of a quota, with the request's share in it.
type gauge struct {
	attribute                        schema.Location
	word                             func(int64) string
	limit, grace, used, held, wanted int64
}

func (g gauge) allowed() int64 { return g.limit * (100 + g.grace) / 100 }
func (g gauge) others() int64  { return max(g.used-g.held, 0) }
func (g gauge) fits() bool     { return g.limit < 0 || g.others()+g.wanted <= g.allowed() }

func (r Request) gauges(ctx context.Context, e Meter, quota *access.Quota) ([]gauge, error) {
	if r.DomainID != "" {
		limits, err := e.Quotas.StorageLimits(ctx, r.DataCenterID, r.QuotaID)
		for _, l := range limits {
			if l.Domain == nil || l.Domain.ID == r.DomainID {
				return []gauge{{attr.Storage, format.Bytes, limitFromEngine(l.GiB, gib).Or(access.Unlimited),
					client.Value(quota.StorageGrace), int64(l.UsedGiB * gib), r.Held.Storage, r.Wanted.Storage}}, nil
			}
		}
		return nil, err
	}
	limits, err := e.Quotas.ClusterLimits(ctx, r.DataCenterID, r.QuotaID)
	for _, l := range limits {
		if grace := client.Value(quota.ClusterGrace); l.Cluster == nil || l.Cluster.ID == r.ClusterID {
			return []gauge{
				{attr.VCPUs, vCPUs, limitFromEngine(l.VCPUs, 1).Or(access.Unlimited),
					grace, l.UsedVCPUs, r.Held.VCPUs, r.Wanted.VCPUs},
				{attr.Memory, format.Bytes, limitFromEngine(l.MemoryGiB, gib).Or(access.Unlimited),
					grace, int64(l.UsedMemoryGiB * gib), r.Held.Memory, r.Wanted.Memory},
			}, nil
		}
	}
	return nil, err
}

func vCPUs(count int64) string { return fmt.Sprintf("%d vCPUs", count) }
