package disk

import (
	"context"

	"terraform-provider-zvirt/resources/access/quota"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Growth is a disk's new claim on a quota: held is what it counts for there already.
type Growth struct {
	QuotaID, DomainID schema.String
	Held, Wanted      int64
}

// Check returns what the quota lacks for the disk, or nil.
func (g Growth) Check(ctx context.Context, e quota.Meter) (*quota.Shortfall, error) {
	if !g.QuotaID.IsKnown() || !g.DomainID.IsKnown() || g.Wanted <= g.Held {
		return nil, nil
	}
	domain, err := e.StorageDomains.Get(ctx, g.DomainID.Get())
	if err != nil || len(domain.DataCenters) == 0 {
		return nil, err
	}
	return quota.Request{
		DataCenterID: domain.DataCenters[0].ID, QuotaID: g.QuotaID.Get(), DomainID: domain.ID,
		Held: quota.Demand{Storage: g.Held}, Wanted: quota.Demand{Storage: g.Wanted},
	}.Check(ctx, e)
}

func checkRoom(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	growth := Growth{QuotaID: p.Planned.QuotaID, DomainID: p.Planned.StorageDomainID, Wanted: p.Planned.Size.Get()}
	if !p.Changed(attr.QuotaID) {
		growth.Held = p.Prior.Size.Get()
	}
	shortfall, err := growth.Check(ctx, e.Meter)
	shortfall.Report(p.Diagnostics, schema.At(attr.Size))
	return err
}
