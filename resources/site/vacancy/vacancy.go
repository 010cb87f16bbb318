// Package vacancy keeps a part of the site from being destroyed while something is in it.
// The engine itself would remove VMs, disks and networks without a word.
package vacancy

import (
	"context"
	"fmt"
	"slices"
	"time"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
)

const (
	// patience is how long a plan waits to hear of the next occupant. The CLI plans removed blocks in no fixed order.
	patience = 3 * time.Second
	pause    = 20 * time.Millisecond
)

// Rule is what must be gone before an object of some kind can go.
type Rule struct {
	Noun string
	// Occupants reads them afresh. One goes with its ID or, if set, with its Via.
	// It gives client.ErrNotFound only if the object itself is gone.
	Occupants func(ctx context.Context, id string) ([]lifecycle.User, error)
}

// Check fails a plan that destroys or replaces an object, unless it destroys all occupants first.
func Check[M any](ctx context.Context, run *lifecycle.Run, p *lifecycle.Plan[M], rule Rule, priorID string) error {
	id, verb := p.Predecessor, "replaces"
	if p.Operation == lifecycle.Destroy {
		id, verb = priorID, "destroys"
	}
	if id == "" {
		return nil
	}
	occupants, err := rule.Occupants(ctx, id)
	if err != nil {
		return client.UnlessGone(err)
	}
	if p.Operation == lifecycle.Destroy {
		occupants = staying(ctx, run, occupants)
	}
	if len(occupants) > 0 {
		p.Errorf(nil, "The "+rule.Noun+" is not empty", "This plan %s %s %s, which has %s. "+
			"Move or delete them in an apply of their own first. What is destroyed along with the %[2]s must refer to it, "+
			"or name it in depends_on.", verb, rule.Noun, id, labels(occupants))
	}
	return nil
}

// staying waits for the plans of the occupants, for as long as more of them turn out to go.
func staying(ctx context.Context, run *lifecycle.Run, occupants []lifecycle.User) []lifecycle.User {
	goes := func(o lifecycle.User) bool { return run.WillDestroy(o.ID) || o.Via != "" && run.WillDestroy(o.Via) }
	for latest := time.Now(); len(occupants) > 0 && time.Since(latest) < patience && ctx.Err() == nil; time.Sleep(pause) {
		if slices.ContainsFunc(occupants, goes) {
			occupants, latest = slices.DeleteFunc(occupants, goes), time.Now()
		}
	}
	return occupants
}

// Holds returns the check that is repeated before each write.
func (r Rule) Holds(id string) client.Precondition {
	return func(ctx context.Context) error {
		occupants, err := r.Occupants(ctx, id)
		if len(occupants) > 0 {
			return fmt.Errorf("it has %s, so it was kept. Move or delete them first", labels(occupants))
		}
		return lifecycle.While("looking at what is in it", client.UnlessGone(err))
	}
}

// Of returns VMs as occupants. That of a pool goes with its pool.
func Of(guests []site.Guest) (occupants []lifecycle.User) {
	for _, guest := range guests {
		occupants = append(occupants, lifecycle.UserCalled("VM", guest.Name, guest.ID, guest.Pool.ID))
	}
	return occupants
}

// Names words some VMs for a message.
func Names(guests []site.Guest) string { return labels(Of(guests)) }

func labels(occupants []lifecycle.User) string {
	var all []string
	for _, occupant := range occupants {
		all = append(all, occupant.Label)
	}
	slices.Sort(all)
	return lifecycle.Few(all)
}
