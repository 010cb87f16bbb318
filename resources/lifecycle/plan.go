package lifecycle

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/transport"
	"terraform-provider-zvirt/schema"
)

// Operation is what a plan does to an object.
type Operation uint8

// The operations. Core plans a replacement twice: as Replace, or as Update where the
// user asked for it, and then as Create. A tainted object is planned only as Create.
const (
	Create Operation = iota
	Update
	Replace
	Destroy
)

// Change is the difference between two states of an object.
type Change[M any] struct {
	Config, Prior, Planned M
	// HalfMade means that the object's creation had failed.
	HalfMade bool
	*schema.Diagnostics

	declared schema.Of[M]
	owned    schema.Owned
}

// Changes returns the attributes that change, or may.
func (c *Change[M]) Changes() schema.Fields { return c.declared.Changed(c.Prior, c.Planned) }

// Changed reports whether any of some attributes changes, or may.
func (c *Change[M]) Changed(fields ...schema.Field) bool {
	return len(c.declared.ChangedAmong(&c.Prior, &c.Planned, fields...)) > 0
}

// Delta holds only the attributes that change, each with the value that the engine should get.
func (c *Change[M]) Delta() M { return c.declared.Delta(c.Prior, c.Planned) }

// Owns reports whether an apply set an attribute, as opposed to an import finding it.
func (c *Change[M]) Owns(at schema.Location) bool { return c.owned.Has(at) }

// Plan is a change being planned. For Create, Prior has no attributes, and the memo of the object being replaced, if any.
type Plan[M any] struct {
	Change[M]
	Operation Operation
	// Predecessor is the id of the object that a Create replaces, where core lets that be known.
	Predecessor string
	// Replaced is the state of that object. Only Check has it.
	Replaced M
	// Undrifted is Prior as it was before anything changed outside Terraform.
	Undrifted M

	replacing  schema.Fields
	isUnedited func() bool
}

// ReplaceFor makes an update a replacement, for an attribute that can take only some changes in place.
func (p *Plan[M]) ReplaceFor(field schema.Field) {
	p.Operation, p.replacing = Replace, p.replacing.With(field)
}

// PlanChange implements Kind.
func (r *Resource[M, E]) PlanChange(
	ctx context.Context, run *Run, config schema.Data, prior State, d *schema.Diagnostics,
) (State, schema.Fields) {
	stored := r.privateOf(prior.Data, readPrivate(prior.Private))
	p := &Plan[M]{Change: r.change(config, prior.Data, schema.Data{}, stored, d), Operation: Destroy}
	p.Undrifted, p.isUnedited = r.undrifted(p.Prior, stored), func() bool { return r.isUnedited(run, p, config, prior.Data, stored) }
	planned, replacing, next := schema.Data{}, schema.Fields(nil), stored
	if config.IsNull() {
		r.adjust(p)
	} else {
		// Values that were unknown at validation are known by the plan that core makes at apply.
		if r.ValidateConfig(config, d); d.HasError() {
			return State{}, nil
		}
		planned, replacing = r.plan(p, config, prior.Data, &next)
		r.warnOfUncertainReplacement(p, replacing)
		p.excuse()
	}
	if !run.IsConnected() {
		return State{planned, next.bytes()}, replacing
	}
	if !prior.Data.IsNull() {
		intent{r.keyOf(p.Prior), p.Operation == Destroy}.declare(run, stored.Adoption, d)
	}
	changes := !r.Schema.Same(prior.Data, planned)
	if !d.HasError() {
		countsOn := r.planUses(ctx, run, p, stored.PredecessorKey, changes)
		if p.Operation != Update {
			next.Plan, next.CountsOn = run.record.id, countsOn
		}
		r.refuseRekeyed(ctx, run, p, stored.PredecessorKey)
	}
	if changes && !d.HasError() {
		changing.Add(run, metaOf(&p.Prior).ID.Get(), true)
		p.Replaced, _ = priors.Get(run, stored.PredecessorKey).(M)
		r.check(ctx, run, p)
	}
	next.Obstacle = p.conclude(run, changes)
	return State{planned, next.bytes()}, replacing
}

func (r *Resource[M, E]) change(config, prior, planned schema.Data, stored private, d *schema.Diagnostics) Change[M] {
	change := Change[M]{
		Config: r.Schema.Load(config), Prior: r.load(prior, stored), Planned: r.load(planned, stored),
		Diagnostics: d, declared: r.Schema, owned: stored.Owned,
	}
	change.HalfMade = r.isHalfMade(change.Prior)
	return change
}

func (r *Resource[M, E]) plan(p *Plan[M], config, prior schema.Data, stored *private) (schema.Data, schema.Fields) {
	proposed := r.Schema.Plan(config, prior, stored.Owned)
	var replacing schema.Fields
	if prior.IsNull() {
		p.Operation, p.Predecessor, p.Planned = Create, stored.Predecessor, r.Schema.Load(proposed)
		*stored = private{Successor: r.Schema.Encode(p.Planned), Replaced: new(stored.settled())}
	} else {
		p.Operation, p.Planned = Update, r.load(proposed, *stored)
		stored.Predecessor, stored.PredecessorKey = metaOf(&p.Prior).ID.Get(), r.keyOf(p.Prior)
		if replacing = r.keepDrifted(p, r.Schema.Replacing(prior, proposed), stored); len(replacing) > 0 {
			p.Operation = Replace
		}
	}
	if p.HalfMade {
		r.Status(&p.Planned).SetUnknown()
	}
	r.adjust(p)
	stored.Memo = r.memoOf(p.Planned)
	planned := r.Schema.Respell(r.Schema.Respell(r.Schema.Store(p.Planned), prior), proposed)
	return planned, append(replacing, p.replacing...)
}

func (r *Resource[M, E]) adjust(p *Plan[M]) {
	if r.Plan != nil {
		r.Plan(p)
	}
}

// keepDrifted returns the reasons to replace that come from an edit of the manifest.
func (r *Resource[M, E]) keepDrifted(p *Plan[M], replacing schema.Fields, stored *private) schema.Fields {
	summary := "Changed outside Terraform"
	if stored.Unvouched { // in doubt the manifest counts as unedited, from now on
		summary = "Not replaced, since an interrupted apply has lost track of who changed it"
		doubtful := replacing
		if !metaOf(&p.Prior).Imported.Get() {
			doubtful = replacing.Only(r.Drifting)
		}
		stored.Drifted, stored.Unvouched = r.Schema.Encode(r.Schema.Pick(p.Planned, doubtful)), false
	}
	edited := r.Schema.Changed(r.Schema.Decode(stored.Drifted), p.Planned)
	drifted := replacing.Without(edited).Only(r.Schema.NotNull(p.Planned))
	r.Schema.Copy(&p.Planned, p.Prior, drifted)
	for _, a := range drifted {
		p.Warnf(a, summary,
			"The %s of %s %s is no longer what the manifest says. "+
				"Putting it back would replace the %[2]s and lose its data, so it is left alone. "+
				"Write the current value into the manifest, or replace the %[2]s on purpose with -replace.",
			a.Name, r.Noun, metaOf(&p.Prior).ID.Get())
	}
	return replacing.Without(drifted)
}

// check lets a plan go ahead when the engine cannot be asked: an error here could strike between the halves of a replacement.
func (r *Resource[M, E]) check(ctx context.Context, run *Run, p *Plan[M]) {
	var err error
	if r.Check != nil {
		err = r.Check(ctx, Bind[E](run), p)
		p.excuse()
	}
	if err == nil && p.Operation == Create && p.Predecessor == "" && run.AdoptExisting && r.NeverAdopted == "" {
		err = r.announceAdoption(ctx, run, p)
	}
	if _, signIn := errors.AsType[*transport.SignInError](err); signIn {
		reportSignInOnce(run, p.Diagnostics, err)
	} else if err != nil && !client.IsDenied(err) {
		p.Warnf(nil, "Plan not checked against the engine",
			"The plan for this %s could not be checked, so apply may find faults in it: %v.", r.Noun, err)
	}
}
