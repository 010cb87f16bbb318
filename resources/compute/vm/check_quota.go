package vm

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/access/quota"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

// demand is what a running VM counts for. The engine leaves its threads out.
func (m Model) demand() quota.Demand {
	return quota.Demand{VCPUs: m.Sockets.Or(1) * m.Cores.Or(1), Memory: m.Memory.Get()}
}

func (q *inquiry) needsQuota() bool {
	grows := q.goal.demand().VCPUs > q.Prior.demand().VCPUs || q.goal.Memory.Get() > q.Prior.Memory.Get()
	return q.goal.QuotaID.IsKnown() && q.Planned.PowerState.Get() == up && (q.boots() || grows || q.Changed(attr.QuotaID))
}

// quota also covers a change that is only staged. The engine takes that unchecked, and refuses the next start.
func (q *inquiry) quota(ctx context.Context) error {
	if q.cluster == nil || !q.needsQuota() {
		return nil
	}
	request := quota.Request{
		DataCenterID: q.cluster.DataCenter.ID, QuotaID: q.goal.QuotaID.Get(), ClusterID: q.cluster.ID, Wanted: q.goal.demand(),
	}
	running := q.Prior.asRunning()
	if q.Prior.PowerState.Get() == up && !q.Changed(attr.QuotaID) {
		request.Held = running.demand()
	}
	shortfall, err := request.Check(ctx, q.Meter)
	if charge := q.hotPlugCharge(running); shortfall == nil && err == nil && charge > request.Wanted.VCPUs {
		request.Wanted.VCPUs = charge
		if shortfall, err = request.Check(ctx, q.Meter); shortfall != nil {
			shortfall.Text += " The engine asks that much only of a hot plug; " +
				"the sockets fit if they are added while the VM is down."
		}
	}
	if shortfall != nil && q.applying {
		shortfall.Outlook = schema.Stays
	}
	shortfall.Report(q.Diagnostics, schema.At(attr.QuotaID))
	return err
}

// hotPlugCharge is the vCPUs that the engine wants room for when it plugs sockets.
// It multiplies the added CPUs by the size of a socket once too often.
func (q *inquiry) hotPlugCharge(running Model) int64 {
	if q.boots() || !q.Changed(attr.Sockets) {
		return 0
	}
	socket := running.Cores.Get() * running.Threads.Get()
	return running.demand().VCPUs + (q.goal.Sockets.Get()-running.Sockets.Get())*socket*socket
}

// storageQuota checks the native disks: those of a new VM, and those that grow, each against its own quota.
func (q *inquiry) storageQuota(ctx context.Context) error {
	claims, err := q.copies(ctx)
	if q.Prior.ID.IsKnown() {
		claims, err = q.growths(ctx)
	}
	for _, claim := range claims {
		shortfall, err := claim.Check(ctx, q.Meter)
		if shortfall.Report(q.Diagnostics, schema.At(attr.QuotaID)); err != nil {
			return client.UnlessGone(err)
		}
	}
	return client.UnlessGone(err)
}

// copies sums up, for each storage domain, the disks that a new VM gets from its template.
func (q *inquiry) copies(ctx context.Context) (claims []disk.Growth, err error) {
	if q.Prior.ID.IsKnown() || !q.Planned.QuotaID.IsKnown() || !q.Planned.TemplateID.IsKnown() {
		return nil, nil
	}
	sources, err := q.Templates.Disks(ctx, q.Planned.TemplateID.Get())
	for _, source := range sources {
		block := q.Planned.block(source.Alias())
		domainID := schema.NonZero(block.StorageDomainID.Or(source.Disk.DomainID()))
		i := slices.IndexFunc(claims, func(claim disk.Growth) bool { return claim.DomainID == domainID })
		if i < 0 {
			i, claims = len(claims), append(claims, disk.Growth{QuotaID: q.Planned.QuotaID, DomainID: domainID})
		}
		claims[i].Wanted += block.Size.Or(client.Value(source.Disk.Size))
	}
	return claims, err
}

func (q *inquiry) growths(ctx context.Context) (claims []disk.Growth, err error) {
	for _, block := range q.Planned.blocks() {
		id := q.Prior.diskOf(block)
		if id == "" || !block.Size.IsKnown() || block.Size == q.Prior.block(block.key()).Size {
			continue
		}
		native, err := q.Disks.Get(ctx, id)
		if err != nil {
			return nil, err
		}
		claims = append(claims, disk.Growth{
			QuotaID: schema.NonZero(native.Quota.RefID()), DomainID: schema.NonZero(native.DomainID()),
			Held: client.Value(native.Size), Wanted: block.Size.Get(),
		})
	}
	return claims, nil
}
