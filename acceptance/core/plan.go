package core

import (
	"slices"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
)

// Action is what a plan does.
type Action string

// The actions.
const (
	NoOp    Action = "no-op"
	Create  Action = "create"
	Update  Action = "update"
	Replace Action = "replace"
	Delete  Action = "delete"
)

// Plan is a planned change of one resource.
type Plan struct {
	Action  Action
	Prior   Resource
	Planned cty.Value

	private  []byte
	identity *proto.ResourceIdentityData
}

// Changes says how the planned state differs from the prior one.
func (p Plan) Changes() error { return fulfils(p.Prior.State, p.Planned, "") }

// Deletes reports whether the prior object goes.
func (p Plan) Deletes() bool { return p.Action == Delete || p.Action == Replace }

// Validate checks a resource block.
func (c *Core) Validate(typeName string, config cty.Value) Diagnostics {
	c.Helper()
	return call(c, c.Provider.ValidateResourceConfig, &proto.ValidateResourceConfigRequest{
		TypeName: typeName, Config: c.encode(config),
		ClientCapabilities: &proto.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	}).Diagnostics
}

// Plan plans a refreshed resource. A null config is a block that has been removed.
func (c *Core) Plan(prior Resource, config cty.Value) (Plan, Diagnostics) {
	c.Helper()
	if config.IsNull() && !prior.Exists() {
		return Plan{Action: NoOp, Prior: prior, Planned: config}, nil
	} else if config.IsNull() {
		return c.ask(prior, config)
	}
	if d := c.Validate(prior.Type, config); d.Failed() {
		return Plan{}, d
	}
	successor, first := c.Absent(prior.Type), Diagnostics(nil)
	if !prior.Tainted {
		plan, d := c.ask(prior, config)
		if d.Failed() || plan.Action != Replace {
			return plan, d
		}
		successor.Private, first = plan.private, d
	}
	plan, d := c.ask(successor, config)
	plan.Action, plan.Prior = Replace, prior
	return plan, append(first, d...)
}

// ask makes one call of PlanResourceChange.
func (c *Core) ask(prior Resource, config cty.Value) (Plan, Diagnostics) {
	c.Helper()
	block := c.Schemas.Resources[prior.Type]
	reply := call(c, c.Provider.PlanResourceChange, &proto.PlanResourceChangeRequest{
		TypeName: prior.Type, Config: c.encode(config), ProposedNewState: c.encode(block.propose(prior.State, config)),
		PriorState: c.encode(prior.State), PriorPrivate: prior.Private, PriorIdentity: prior.Identity,
	})
	if c.IsDead() {
		return Plan{}, died
	} else if Diagnostics(reply.Diagnostics).Failed() {
		return Plan{}, reply.Diagnostics
	}
	plan := Plan{
		Prior: prior, Planned: c.decode(block.Type, reply.PlannedState), private: reply.PlannedPrivate, identity: reply.PlannedIdentity,
	}
	if err := block.agrees(config, prior.State, plan.Planned, ""); err != nil {
		c.Fatalf("the plan does not agree with the configuration: %v", err)
	}
	switch {
	case config.IsNull():
		plan.Action = Delete
	case !prior.Exists():
		plan.Action = Create
	case slices.ContainsFunc(reply.RequiresReplace, plan.changes):
		plan.Action = Replace
	default:
		c.keepsIdentity(prior, plan.identity)
		if plan.Action = Update; plan.Changes() == nil {
			plan.Action = NoOp
		}
	}
	return plan, reply.Diagnostics
}

// changes is for the paths that force replacement, which count only where the value changes.
func (p Plan) changes(path *tftypes.AttributePath) bool {
	name := string(path.NextStep().(tftypes.AttributeName))
	return fulfils(p.Prior.State.GetAttr(name), p.Planned.GetAttr(name), name) != nil
}

// propose fills the computed attributes that config leaves out. Unlike the CLI, it does so at the top level only.
func (b *Block) propose(prior, config cty.Value) cty.Value {
	if prior.IsNull() || config.IsNull() {
		return config
	}
	fields := config.AsValueMap()
	for _, a := range b.attributes {
		if a.Computed && fields[a.Name].IsNull() {
			fields[a.Name] = prior.GetAttr(a.Name)
		}
	}
	return cty.ObjectVal(fields)
}
