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

// indestructibles holds, by name, the refreshed VMs that cannot be destroyed.
var indestructibles lifecycle.Facts[string, indestructibleVM]

type indestructibleVM struct {
	id, clusterID schema.String
	*refusal
}

func noteIndestructible(run *lifecycle.Run, m Model, r *lifecycle.Read[Model]) {
	if refusal := m.memo.indestructible(r.HalfMade, r.Prior); refusal != nil && !r.Adopting {
		indestructibles.Add(run, m.Name.Get(), indestructibleVM{r.Prior.ID, m.ClusterID, refusal})
	}
}

// refuseTainted stops the plan before other resources take the VM apart. Core plans a tainted VM as a plain
// create, which shows only in that a VM of its name was refreshed and no change to that one is planned.
func refuseTainted(run *lifecycle.Run, p *lifecycle.Plan[Model]) {
	old := indestructibles.Get(run, p.Planned.Name.Get())
	if old.refusal != nil && lookup.Passes(p.Planned.ClusterID, old.clusterID.Get()) && !run.WillChange(old.id.Get()) {
		old.report(p.Diagnostics, p.Planned.label(""))
	}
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
	err := checkDetachable(ctx, e, p.Prior.ID.Get(), foreign)
	if stuck, ok := errors.AsType[undetachable](err); ok {
		p.Warnf(nil, "The destroy will be refused",
			"Unless this plan also deletes its snapshots, apply leaves VM %s untouched: %v.", p.Prior.label(""), stuck)
		return nil
	}
	return client.UnlessGone(err)
}
