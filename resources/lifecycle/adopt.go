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

func (r *Resource[M, E]) announceAdoption(ctx context.Context, run *Run, p *Plan[M]) error {
	id, err := r.conflict(ctx, run, p.Planned)
	if id != "" {
		p.Warnf(nil, "Existing "+r.Noun+" will be adopted",
			"The %s %s already exists. Unless this plan destroys it first, "+
				"apply takes it under management as it is (adopt_existing).", r.Noun, id)
	}
	return err
}

// adopt deals with an object that already exists in place of the planned one, and never changes it.
// If it takes the object under management, it returns a mark for the state that does.
func (r *Resource[M, E]) adopt(ctx context.Context, run *Run, a *Apply[M]) (mark string, err error) {
	id, err := r.conflict(ctx, run, a.Planned)
	if id == "" || err != nil {
		return "", err
	}
	if !run.AdoptExisting {
		return "", r.nameTaken(id, "")
	}
	if r.NeverAdopted != "" {
		return "", r.nameTaken(id, " It is not adopted, because "+r.NeverAdopted+".")
	}
	found, err := r.Import(ctx, Bind[E](run), id)
	if err != nil {
		return "", err
	}
	asked := r.Schema.Load(r.Schema.Settle(r.Schema.Store(a.Planned), schema.Data{}))
	r.Schema.Copy(&asked, found, r.Schema.NotNull(found))
	observed, err := r.observe(ctx, run, Read[M]{Prior: asked, Fill: schema.FillUnmanaged, Diagnostics: a.Diagnostics})
	if err != nil {
		return "", err
	}
	fixed := r.Schema.Changing(schema.Replace)
	if unmet := r.Schema.Unmet(r.Schema.Pick(a.Config, fixed), observed); len(unmet) > 0 {
		return "", r.nameTaken(id, fmt.Sprintf(" It is not adopted, because it has another %s.", unmet))
	}

	advice := "It matches the manifest."
	if unmet := r.differences(a, observed); len(unmet) > 0 {
		advice = fmt.Sprintf("It differs from the manifest in %s. The next plan shows those changes.", unmet)
	}
	mark = uuid.NewString()
	if r.holding(observed).claim(run, mark) == beingDestroyed {
		return "", fmt.Errorf("it still exists as %s, which this apply is destroying. Apply again", id)
	}
	a.Warnf(nil, "Existing "+r.Noun+" adopted",
		"The %s %s already existed, and is now managed here. Nothing was changed on it. %s", r.Noun, id, advice)
	a.observed = &observed
	return mark, nil
}

// differences is what the next plan will change on an adopted object. What only a new object gets is not among it.
func (r *Resource[M, E]) differences(a *Apply[M], observed M) schema.Fields {
	configured := r.Schema.NotNull(a.Config)
	return r.Schema.Unmet(a.Planned, observed).Where(func(unmet *schema.Attribute) bool {
		return unmet.Change != schema.Replace && (unmet.Unset != schema.Inherited || configured.Has(unmet))
	})
}

func (r *Resource[M, E]) nameTaken(id, why string) error {
	block := fmt.Sprintf("  import {\n    to = %s.NAME\n    id = %q\n  }\n", r.Name, id)
	return fmt.Errorf("it already exists as %s, which was left untouched.%s "+
		"To make another, as create_before_destroy does, change the manifest. To manage that one, add:\n\n%s", id, why, block)
}
