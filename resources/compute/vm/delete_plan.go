package vm

import (
	"context"
	"errors"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

// refusal is why the engine would not delete a VM, which it says only once the VM is off.
type refusal struct {
	error
	at      schema.Location
	summary string
}

// indestructible returns why the VM of a state cannot be destroyed, or nil. m is what the engine holds.
func (m memo) indestructible(halfMade bool, state Model) *refusal {
	switch {
	case m.Pooled:
		return &refusal{errors.New("it belongs to a VM pool. Detach it from the pool in the portal, " +
			"or take it out of the state with a removed block"), nil, "VM belongs to a pool"}
	case m.Protected && !isOwnProtection(halfMade, state):
		return &refusal{errors.New("it is delete-protected. To lift that, apply delete_protected = false in a run of its own, " +
			"or turn off Delete Protection in the portal"), attr.DeleteProtected, "VM is delete-protected"}
	default:
		return nil
	}
}

// isOwnProtection reports whether the protection was the last step of a create that then failed.
func isOwnProtection(halfMade bool, state Model) bool { return halfMade && state.DeleteProtected.Get() }

func (r *refusal) report(d *schema.Diagnostics, label string) {
	if r != nil {
		d.Errorf(r.at, r.summary, "This plan would destroy VM %s, but %v.", label, r.error)
	}
}

// refreshed holds, by name, the state of each VM that this run has read.
var refreshed lifecycle.Facts[string, *refreshedVM]

type refreshedVM struct {
	Model
	halfMade bool
}

func noteRefreshed(run *lifecycle.Run, observed Model, r *lifecycle.Read[Model]) {
	if state := r.Prior; !r.Adopting {
		state.ClusterID, state.Status, state.memo = observed.ClusterID, observed.Status, observed.memo
		refreshed.Add(run, observed.Name.Get(), &refreshedVM{state, r.HalfMade})
	}
}

// checkPredecessor is for the second plan of a replacement.
func checkPredecessor(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	if p.Predecessor == "" {
		return checkTainted(ctx, e, p)
	} else if p.Planned.Keeps(false) {
		return nil
	}
	return doomSnapshots(ctx, e, p.Predecessor)
}

// doomSnapshots lets the destroy delete those that the plan has seen ahead of the VM, if they hold a disk that must outlive it.
func doomSnapshots(ctx context.Context, e engine, vmID string) error {
	snapshots, err := e.Snapshots.List(ctx, vmID)
	for _, snapshot := range snapshots {
		if snapshot.IsRegular() {
			e.TakesAlong(snapshot.ID)
		}
	}
	return client.UnlessGone(err)
}

// checkTainted treats the destroy of a tainted VM as any other. Core plans one as a plain create,
// which shows only in that a VM of its name was refreshed and no change to that one is planned.
func checkTainted(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	old := refreshed.Get(e.Run, p.Planned.Name.Get())
	if old == nil || !lookup.Passes(p.Planned.ClusterID, old.ClusterID.Get()) || e.WillChange(old.ID.Get()) {
		return nil
	}
	if old.memo.indestructible(old.halfMade, old.Model).report(p.Diagnostics, p.Planned.label("")); p.HasError() {
		return nil
	}
	replacement := *p
	replacement.Operation, replacement.Prior, replacement.HalfMade = lifecycle.Replace, old.Model, old.halfMade
	if err := warnOfLoss(ctx, e, &replacement); err != nil || p.Planned.Keeps(old.halfMade) {
		return client.UnlessGone(err)
	}
	return doomSnapshots(ctx, e, old.ID.Get())
}

// checkDestroy only warns of snapshots, since the same plan may delete them first.
func checkDestroy(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	if err := checkRecycledPassword(ctx, e, p); err != nil {
		return client.UnlessGone(err)
	}
	if err := warnOfLoss(ctx, e, p); err != nil {
		return client.UnlessGone(err)
	}
	foreign := without(p.Prior.attachedIDs(), p.Prior.nativeIDs()...)
	if len(foreign) == 0 || !p.Prior.Disks.IsKnown() {
		return nil
	}
	names := make([]string, len(foreign))
	for i, id := range foreign {
		names[i] = fmt.Sprintf("%q (%s)", p.Prior.memo.Attached[id].Alias, id)
	}
	p.Warnf(nil, "Disks will be detached and kept", "VM %s does not own %s. Such a disk is detached first and kept, "+
		"unless this plan also destroys its zvirt_disk.", p.Prior.label(""), schema.Join(names))
	if !p.Prior.Keeps(p.HalfMade) {
		if err := doomSnapshots(ctx, e, p.Prior.ID.Get()); err != nil {
			return err
		}
	}
	err := checkDetachable(ctx, e, p.Prior.ID.Get(), foreign, func(id string) bool { return e.WillGiveUp(id, lifecycle.Along) })
	if stuck, ok := errors.AsType[undetachable](err); ok {
		p.Warnf(nil, "The destroy will be refused",
			"Unless this plan also deletes its snapshots, apply leaves VM %s untouched: %v.", p.Prior.label(""), stuck)
		return nil
	}
	return client.UnlessGone(err)
}
