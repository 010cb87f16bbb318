package resources

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/schema"
)

// Operation is a Terraform action: something done to an object once, that leaves no state.
type Operation[M any] struct {
	Name string
	// Verb, Doing and Noun word a failure, as "reboot", "Rebooting" and "VM" do.
	Verb, Doing, Noun string
	Schema            schema.Of[M]
	// Check asks the engine at plan time. It may only add warnings. Optional.
	Check func(ctx context.Context, engine *Engine, config M, d *schema.Diagnostics) error
	// Invoke tells the user how far it has come through progress.
	Invoke func(ctx context.Context, engine *Engine, config M, progress func(message string)) error
}

// Invoker is an Operation as the protocol server sees it.
type Invoker interface {
	TypeName() string
	Object() *schema.Object
	ValidateConfig(config schema.Data, d *schema.Diagnostics)
	PlanAction(ctx context.Context, engine *Engine, config schema.Data, d *schema.Diagnostics)
	InvokeAction(ctx context.Context, engine *Engine, config schema.Data, progress func(string), d *schema.Diagnostics)
}

// TypeName implements Invoker.
func (o *Operation[M]) TypeName() string { return o.Name }

// Object implements Invoker.
func (o *Operation[M]) Object() *schema.Object { return o.Schema.Object }

// ValidateConfig implements Invoker.
func (o *Operation[M]) ValidateConfig(config schema.Data, d *schema.Diagnostics) {
	o.Schema.Validate(config, d)
}

// PlanAction implements Invoker.
func (o *Operation[M]) PlanAction(ctx context.Context, engine *Engine, config schema.Data, d *schema.Diagnostics) {
	if o.ValidateConfig(config, d); d.HasError() || o.Check == nil || !engine.IsConnected() {
		return
	}
	if err := o.Check(ctx, engine, o.Schema.Load(config), d); err != nil && !errors.Is(err, client.ErrNotFound) {
		d.Warnf(nil, "Plan not checked against the engine", "The plan to %s this %s could not be checked: %v.",
			o.Verb, o.Noun, err)
	}
}

// InvokeAction implements Invoker.
func (o *Operation[M]) InvokeAction(ctx context.Context, engine *Engine, config schema.Data, progress func(string), d *schema.Diagnostics) {
	if o.ValidateConfig(config, d); d.HasError() {
		return
	}
	err := errNotConnected
	if engine.IsConnected() {
		err = o.Invoke(client.Correlate(ctx), engine, o.Schema.Load(config), progress)
	}
	if err != nil {
		report(d, verb{o.Verb, o.Doing}, o.Noun, "", err)
	}
}

// Function is a provider function from text to a whole number.
type Function struct {
	Name, Summary, Description      string
	Parameter, ParameterDescription string
	Call                            func(argument string) (int64, error)
}
