package vm

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/disk"
	"terraform-provider-zvirt/resources/quota"
	"terraform-provider-zvirt/schema"
)

// demand is what a running VM counts for. The engine leaves its threads out.
func (m Model) demand() quota.Demand {
	return quota.Demand{VCPUs: m.Sockets.Or(1) * m.Cores.Or(1), Memory: m.Memory.Get()}
}

func (q *inquiry) needsQuota() bool {
	grows := q.goal.demand().VCPUs > q.Prior.demand().VCPUs || q.goal.Memory.Get() > q.Prior.Memory.Get()
	return q.goal.QuotaID.IsKnown() && q.Planned.PowerState.Get() == up && (q.boots() || grows || q.Changed("quota_id"))
}

// quota also covers a change that is only staged. The engine takes that unchecked, and refuses the next start.
func (q *inquiry) quota(ctx context.Context) error {
	if q.cluster == nil || !q.needsQuota() {
		return nil
	}
	request := quota.Request{
		DataCenterID: q.cluster.DataCenter.ID, QuotaID: q.goal.QuotaID.Get(), ClusterID: q.cluster.ID, Wanted: q.goal.demand(),
	}
	if q.Prior.PowerState.Get() == up && !q.Changed("quota_id") {
		request.Held = declared.Overlay(q.Prior, declared.Decode(q.Prior.memo.Running)).demand()
	}
	shortfall, err := request.Check(ctx, q.engine)
	if shortfall != nil && q.applying {
		shortfall.Certain = true
	}
	shortfall.Report(q.Diagnostics, schema.At("quota_id"))
	return err
}

// storageQuota checks the native disks that grow, each against its own quota.
func (q *inquiry) storageQuota(ctx context.Context) error {
	for _, block := range q.Planned.Attachments.Items() {
		if !block.Alias.IsKnown() || !block.Size.IsKnown() || block.Size == q.Prior.block(block.key()).Size {
			continue
		}
		growth, err := q.growthOf(ctx, block)
		if err != nil {
			return ignoreNotFound(err)
		}
		shortfall, err := growth.Check(ctx, q.engine)
		if shortfall.Report(q.Diagnostics, block.path().At("size")); err != nil {
			return ignoreNotFound(err)
		}
	}
	return nil
}

func (q *inquiry) growthOf(ctx context.Context, block Attachment) (disk.Growth, error) {
	growth := disk.Growth{QuotaID: q.Planned.QuotaID, DomainID: block.StorageDomainID, Wanted: block.Size.Get()}
	if id := q.Prior.diskOf(block); id != "" {
		native, err := q.engine.Disk(ctx, id)
		if err == nil {
			growth.QuotaID, growth.DomainID = schema.NonZero(native.Quota.RefID()), schema.NonZero(native.DomainID())
			growth.Held = client.Value(native.Size)
		}
		return growth, err
	}
	if !growth.DomainID.IsNull() || !growth.QuotaID.IsKnown() || !q.Planned.TemplateID.IsKnown() {
		return growth, nil
	}
	sources, err := q.engine.TemplateDisks(ctx, q.Planned.TemplateID.Get())
	for _, source := range disk.Named(sources, block.key()) {
		growth.DomainID = schema.NonZero(source.Disk.DomainID())
	}
	return growth, err
}
