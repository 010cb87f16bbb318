package resources

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/transport"
	"terraform-provider-zvirt/schema"
)

// Action is what a plan does to an object.
type Action uint8

// The actions. Core plans a replacement twice: as Replace, or as Update where the
// user asked for it, and then as Create. A tainted object is planned only as Create.
const (
	Create Action = iota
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

// Changed reports whether any of the named attributes changes, or may.
func (c *Change[M]) Changed(names ...string) bool {
	return len(c.declared.Changed(c.declared.Pick(c.Prior, names...), c.declared.Pick(c.Planned, names...))) > 0
}

// Delta holds only the attributes that change, each with the value that the engine should get.
func (c *Change[M]) Delta() M { return c.declared.Delta(c.Prior, c.Planned) }

// Owns reports whether an apply set what is at path, as opposed to an import finding it.
func (c *Change[M]) Owns(path schema.Path) bool { return c.owned.Has(path) }

// Plan is a change being planned. For Create, Prior has no attributes, and the memo of the object being replaced, if any.
type Plan[M any] struct {
	Change[M]
	Action Action
	// Predecessor is the id of the object that a Create replaces, where core lets that be known.
	Predecessor string

	replacing []string
}

// ReplaceFor makes an update a replacement, for an attribute that can take only some changes in place.
func (p *Plan[M]) ReplaceFor(name string) {
	p.Action, p.replacing = Replace, append(p.replacing, name)
}

// PlanChange implements Kind.
func (r *Resource[M]) PlanChange(ctx context.Context, engine *Engine, config schema.Data, prior State, d *schema.Diagnostics) (State, []string) {
	stored := readPrivate(prior.Private)
	p := &Plan[M]{Change: r.change(config, prior.Data, schema.Data{}, stored, d), Action: Destroy}
	planned, replacing := State{Private: prior.Private}, []string(nil)
	if config.IsNull() {
		r.adjust(p)
	} else {
		// Values that were unknown at validation are known by the plan that core makes at apply.
		if r.ValidateConfig(config, d); d.HasError() {
			return State{}, nil
		}
		planned, replacing = r.plan(p, config, prior.Data, stored)
	}
	if engine.IsConnected() && !prior.Data.IsNull() {
		engine.holders.plan(r.holding(p.Prior), stored.Adoption, p.Action == Destroy, d)
	}
	if engine.IsConnected() && !d.HasError() && !r.Schema.Same(prior.Data, planned.Data) {
		engine.Remember(changeOf(metaOf(&p.Prior).ID.Get()))
		r.check(ctx, engine, p)
	}
	return planned, replacing
}

func (r *Resource[M]) change(config, prior, planned schema.Data, stored private, d *schema.Diagnostics) Change[M] {
	change := Change[M]{
		Config: r.Schema.Load(config), Prior: r.load(prior, stored), Planned: r.load(planned, stored),
		Diagnostics: d, declared: r.Schema, owned: stored.Owned,
	}
	change.HalfMade = r.isHalfMade(change.Prior)
	return change
}

func (r *Resource[M]) plan(p *Plan[M], config, prior schema.Data, stored private) (State, []string) {
	proposed := r.Schema.Plan(config, prior, stored.Owned)
	var replacing []string
	if prior.IsNull() {
		p.Action, p.Predecessor, p.Planned = Create, stored.Predecessor, r.Schema.Load(proposed)
		stored = private{Successor: r.Schema.Encode(r.Schema.Pick(p.Planned, r.Schema.Named(schema.StateOnly)...))}
	} else {
		p.Action, p.Planned = Update, r.load(proposed, stored)
		stored.Predecessor = metaOf(&p.Prior).ID.Get()
		if replacing = r.keepDrifted(p, r.Schema.Replacing(prior, proposed), stored); len(replacing) > 0 {
			p.Action = Replace
		}
	}
	if p.HalfMade {
		r.Status(&p.Planned).SetUnknown()
	}
	r.adjust(p)
	stored.Memo = r.memoOf(p.Planned)
	planned := r.Schema.Respell(r.Schema.Respell(r.Schema.Store(p.Planned), prior), proposed)
	return State{planned, stored.bytes()}, append(replacing, p.replacing...)
}

func (r *Resource[M]) adjust(p *Plan[M]) {
	if r.Plan != nil {
		r.Plan(p)
	}
}

// keepDrifted returns the reasons to replace that come from an edit of the manifest.
func (r *Resource[M]) keepDrifted(p *Plan[M], replacing []string, stored private) []string {
	edited := r.Schema.Changed(r.Schema.Decode(stored.Drifted), p.Planned)
	return slices.DeleteFunc(replacing, func(name string) bool {
		if slices.Contains(edited, name) || !slices.Contains(r.Schema.Set(p.Planned), name) {
			return false
		}
		r.Schema.Copy(&p.Planned, p.Prior, name)
		p.Warnf(schema.At(name), "Changed outside Terraform",
			"The %s of %s %s is no longer what the manifest says. Putting it back would replace the %[2]s and lose its data, so it is left alone. "+
				"Write the current value into the manifest, or replace the %[2]s on purpose with -replace.", name, r.Noun, metaOf(&p.Prior).ID.Get())
		return true
	})
}

// check lets a plan go ahead when the engine cannot be asked: an error here could strike between the halves of a replacement.
func (r *Resource[M]) check(ctx context.Context, engine *Engine, p *Plan[M]) {
	var err error
	if r.Check != nil {
		err = r.Check(ctx, engine, p)
	}
	if err == nil && p.Action == Create && p.Predecessor == "" && engine.AdoptExisting && r.NeverAdopted == "" {
		err = r.announceAdoption(ctx, engine, p)
	}
	if _, signIn := errors.AsType[*transport.SignInError](err); signIn {
		engine.reportOnce(err, p.Diagnostics)
	} else if err != nil && !client.IsDenied(err) {
		p.Warnf(nil, "Plan not checked against the engine", "The plan for this %s could not be checked, so apply may find faults in it: %v.", r.Noun, err)
	}
}
