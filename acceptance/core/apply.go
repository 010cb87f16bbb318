package core

import (
	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// Apply carries out a plan, given the configuration with all its values known, and returns what the state file then holds.
func (c *Core) Apply(plan Plan, config cty.Value) (Resource, Diagnostics) {
	c.Helper()
	r, d := c.destroy(plan)
	if d.Failed() {
		return r, d
	}
	r, building := c.build(plan, r, config)
	return r, append(d, building...)
}

// destroy is the first half of an apply, which only a delete or a replacement has.
func (c *Core) destroy(plan Plan) (Resource, Diagnostics) {
	c.Helper()
	if !plan.Deletes() {
		return plan.Prior, nil
	}
	null := cty.NullVal(plan.Prior.State.Type())
	return c.send(Plan{Action: Delete, Prior: plan.Prior, Planned: null, private: plan.private}, null)
}

// build is the second half, which creates or updates what the first has left.
func (c *Core) build(plan Plan, r Resource, config cty.Value) (Resource, Diagnostics) {
	c.Helper()
	if plan.Action == Delete || plan.Action == NoOp {
		return r, nil
	}
	final, d := c.Replan(plan, config)
	if d.Failed() || final.Action == NoOp {
		return r, d
	}
	r, applying := c.send(final, config)
	return r, append(d, applying...)
}

// Replan is the plan made during apply. It gets the stored private state, never that of the first plan.
func (c *Core) Replan(first Plan, config cty.Value) (Plan, Diagnostics) {
	c.Helper()
	prior := first.Prior
	if first.Action == Replace {
		prior = c.Absent(prior.Type)
	}
	final, d := c.ask(prior, config)
	if d.Failed() {
		return final, d
	}
	if final.Action == Replace {
		c.Fatalf("the plan showed %s, and the plan at apply replaces", first.Action)
	}
	if err := fulfils(first.Planned, final.Planned, ""); err != nil {
		c.Fatalf("the plan at apply does not agree with the first: %v", err)
	}
	return final, d
}

func (c *Core) send(plan Plan, config cty.Value) (Resource, Diagnostics) {
	c.Helper()
	reply := call(c, c.Provider.ApplyResourceChange, &proto.ApplyResourceChangeRequest{
		TypeName: plan.Prior.Type, Config: c.encode(config), PriorState: c.encode(plan.Prior.State),
		PlannedState: c.encode(plan.Planned), PlannedPrivate: plan.private, PlannedIdentity: plan.identity,
	})
	if c.IsDead() {
		return c.remains(plan.Prior), died
	}
	r, d := c.store(plan.Prior, reply.NewState, reply.Private, reply.NewIdentity), Diagnostics(reply.Diagnostics)
	switch {
	case !d.Failed():
		if err := fulfils(plan.Planned, r.State, ""); err != nil {
			c.Fatalf("the result does not agree with the plan: %v", err)
		}
	case !r.Exists():
		return plan.Prior, d
	case plan.Action == Create:
		r.Tainted = true
	}
	return r, d
}
