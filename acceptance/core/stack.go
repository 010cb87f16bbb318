package core

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// Stack is the resources of a state file. Each comes after those that it depends on.
type Stack []*Instance

// Instance is one resource of a Stack.
type Instance struct {
	Name string
	Resource
	// Plan is the last that PlanStack made, and Config what it was made from.
	Plan   Plan
	Config cty.Value

	// body is nil once the manifest has dropped the resource.
	body hcl.Body
}

// Declare gives a stack its manifest, whose resource blocks each come after those that they depend on.
func (c *Core) Declare(stack Stack, manifest string) Stack {
	c.Helper()
	for _, each := range stack {
		each.body = nil
	}
	for _, block := range c.Parse(manifest).Blocks {
		typeName, name := block.Labels[0], block.Labels[1]
		at := slices.IndexFunc(stack, func(each *Instance) bool { return each.Type == typeName && each.Name == name })
		if at < 0 {
			at, stack = len(stack), append(stack, &Instance{Name: name, Resource: c.Absent(typeName)})
		}
		stack[at].body = block.Body
	}
	return stack
}

// PlanStack refreshes and plans each resource, with what the plans before it leave unknown. It stops at the first error.
func (c *Core) PlanStack(stack Stack, scope Scope) (d Diagnostics) {
	c.Helper()
	scope = maps.Clone(scope)
	for _, each := range stack {
		refreshed, reading := c.Refresh(each.Resource)
		if d = append(d, reading...); d.Failed() {
			return d
		}
		each.Config = c.configOf(each, scope)
		plan, planning := c.Plan(refreshed, each.Config)
		if d = append(d, planning...); d.Failed() {
			return d
		}
		each.Plan = plan
		scope.Set(plan.Planned, each.Type, each.Name)
	}
	return d
}

// ApplyStack destroys from the last resource to the first, and then creates and updates from the first to the last.
// It takes one at a time, and stops at the first error.
func (c *Core) ApplyStack(stack Stack, scope Scope) (d Diagnostics) {
	c.Helper()
	for _, each := range stack {
		each.Resource = each.Plan.Prior
	}
	var more Diagnostics
	for _, each := range slices.Backward(stack) {
		each.Resource, more = c.destroy(each.Plan)
		if d = append(d, more...); d.Failed() {
			return d
		}
	}
	scope = maps.Clone(scope)
	for _, each := range stack {
		each.Resource, more = c.build(each.Plan, each.Resource, c.configOf(each, scope))
		if d = append(d, more...); d.Failed() {
			return d
		}
		scope.Set(each.State, each.Type, each.Name)
	}
	return d
}

func (c *Core) configOf(each *Instance, scope Scope) cty.Value {
	c.Helper()
	block := c.Schemas.Resources[each.Type]
	if each.body == nil {
		return cty.NullVal(block.Type)
	}
	return c.Evaluate(block, each.body, scope)
}
