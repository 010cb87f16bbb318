package lifecycle

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"terraform-provider-zvirt/schema"
)

func (r *Resource[M, E]) conflict(ctx context.Context, run *Run, planned M) (string, error) {
	if r.Conflict == nil {
		return "", nil
	}
	return r.Conflict(ctx, Bind[E](run), planned)
}

// announceAdoption only warns of an object that does not fit, since the same plan may destroy it first.
func (r *Resource[M, E]) announceAdoption(ctx context.Context, run *Run, p *Plan[M]) error {
	id, err := r.conflict(ctx, run, p.Planned)
	if id == "" || err != nil {
		return err
	}
	quiet := p.Change
	quiet.Diagnostics = new(schema.Diagnostics)
	_, misfits, err := r.inspect(ctx, run, id, quiet)
	if len(misfits) > 0 {
		p.Warnf(misfits[0], "Existing "+r.Noun+" cannot be adopted", "The %s %s already exists, and has another %s. "+
			"Unless this plan destroys it first, apply leaves it untouched and fails.", r.Noun, id, misfits)
	} else {
		p.Warnf(nil, "Existing "+r.Noun+" will be adopted", "The %s %s already exists. Unless this plan destroys it first, "+
			"apply takes it under management as it is (adopt_existing).", r.Noun, id)
	}
	return err
}

// inspect reads an object that is to be adopted. misfits is where it differs from the manifest in what only a new one gets.
func (r *Resource[M, E]) inspect(ctx context.Context, run *Run, id string, c Change[M]) (observed M, misfits schema.Fields, err error) {
	found, err := r.Import(ctx, Bind[E](run), id)
	if err != nil {
		return observed, nil, err
	}
	asked := r.Schema.Load(r.Schema.Settle(r.Schema.Store(c.Planned), schema.Data{}))
	r.Schema.Copy(&asked, found, r.Schema.NotNull(found))
	read := Read[M]{Prior: asked, Fill: schema.FillUnmanaged, Adopting: true, Diagnostics: c.Diagnostics}
	if observed, err = r.observe(ctx, run, read); err != nil {
		return observed, nil, err
	}
	return observed, r.Schema.Unmet(c.Config, observed).Only(r.Schema.Changing(schema.Replace)), nil
}

// adopt deals with an object that already exists in place of the planned one, and never changes it.
// If it takes the object under management, it returns a mark for the state that does.
func (r *Resource[M, E]) adopt(ctx context.Context, run *Run, a *Apply[M]) (mark string, err error) {
	id, err := r.conflict(ctx, run, a.Planned)
	if id == "" || err != nil {
		return "", err
	}
	if made, err := r.makeRoom(ctx, run, a, id); made || err != nil {
		return "", err
	}
	if !run.AdoptExisting && !r.AlwaysAdopted {
		return "", r.nameTaken(id, "")
	}
	if r.NeverAdopted != "" {
		return "", r.nameTaken(id, " It is not adopted, because "+r.NeverAdopted+".")
	}
	observed, misfits, err := r.inspect(ctx, run, id, a.Change)
	if err != nil {
		return "", err
	} else if len(misfits) > 0 {
		return "", r.nameTaken(id, fmt.Sprintf(" It is not adopted, because it has another %s.", misfits))
	}

	advice := "It matches the manifest."
	if unmet := r.differences(a, observed); len(unmet) > 0 {
		advice = fmt.Sprintf("It differs from the manifest in %s. The next plan shows those changes.", unmet)
	}
	mark = uuid.NewString()
	if r.keyOf(observed).claim(run, mark) == beingDestroyed {
		return "", fmt.Errorf("it still exists as %s, which this apply is destroying. Apply again", id)
	}
	a.Warnf(nil, "Existing "+r.Noun+" adopted",
		"The %s %s already existed, and is now managed here. Nothing was changed on it. %s", r.Noun, id, advice)
	metaOf(&observed).Imported, a.observed = schema.Known(true), &observed
	return mark, nil
}

// differences is what the next plan will change on an adopted object.
func (r *Resource[M, E]) differences(a *Apply[M], observed M) schema.Fields {
	config, seen := r.Schema.Store(a.Config), r.Schema.Store(observed)
	state := r.Schema.Refresh(r.Schema.Settle(r.Schema.Store(a.Planned), seen), seen, schema.FillNone)
	stored := private{Owned: r.Schema.AtDefault(state), Memo: r.memoOf(observed)}
	next := &Plan[M]{Change: r.change(config, state, schema.Data{}, stored, new(schema.Diagnostics))}
	planned, _ := r.plan(next, config, state, &stored)
	next.Planned = r.Schema.Load(r.Schema.Settle(planned, state)) // what it merely leaves open is no difference
	return next.Changes().Where(func(changed *schema.Attribute) bool {
		return changed.Unset != schema.Computed && changed.Change != schema.Replace
	})
}

func (r *Resource[M, E]) nameTaken(id, why string) error {
	block := fmt.Sprintf("  import {\n    to = %s.NAME\n    id = %q\n  }\n", r.Name, id)
	return fmt.Errorf("it already exists as %s, which was left untouched.%s "+
		"To make another, as create_before_destroy does, change the manifest. To manage that one, add:\n\n%s", id, why, block)
}
