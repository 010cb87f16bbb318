package lifecycle

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/schema"
)

// Action is a Terraform action: something done to an object once, that leaves no state.
type Action[M, E any] struct {
	Name string
	// Verb, Doing and Noun word a failure, as "reboot", "Rebooting" and "VM" do.
	Verb, Doing, Noun string
	Schema            schema.Of[M]
	// Validate checks what single attributes cannot. Any value may be unknown. Optional.
	Validate func(config M, d *schema.Diagnostics)
	// Check asks the engine at plan time. It may only add diagnostics. Optional.
	Check func(ctx context.Context, e E, config M, d *schema.Diagnostics) error
	// Invoke tells the user how far it has come through progress.
	Invoke func(ctx context.Context, e E, config M, progress func(message string)) error
}

// Invoker is an Action as the protocol server sees it.
type Invoker interface {
	TypeName() string
	Object() *schema.Object
	ValidateConfig(config schema.Data, d *schema.Diagnostics)
	PlanAction(ctx context.Context, run *Run, config schema.Data, d *schema.Diagnostics)
	InvokeAction(ctx context.Context, run *Run, config schema.Data, progress func(string), d *schema.Diagnostics)
}

// TypeName implements Invoker.
func (a *Action[M, E]) TypeName() string { return a.Name }

// Object implements Invoker.
func (a *Action[M, E]) Object() *schema.Object { return a.Schema.Object }

// ValidateConfig implements Invoker.
func (a *Action[M, E]) ValidateConfig(config schema.Data, d *schema.Diagnostics) {
	validate(a.Schema, a.Validate, config, d)
}

// PlanAction implements Invoker.
func (a *Action[M, E]) PlanAction(ctx context.Context, run *Run, config schema.Data, d *schema.Diagnostics) {
	if a.ValidateConfig(config, d); d.HasError() || a.Check == nil || !run.IsConnected() {
		return
	}
	if err := a.Check(ctx, Bind[E](run), a.Schema.Load(config), d); err != nil && !errors.Is(err, client.ErrNotFound) {
		d.Warnf(nil, "Plan not checked against the engine", "The plan to %s this %s could not be checked: %v.",
			a.Verb, a.Noun, err)
	}
}

// InvokeAction implements Invoker.
func (a *Action[M, E]) InvokeAction(ctx context.Context, run *Run, config schema.Data, progress func(string), d *schema.Diagnostics) {
	if a.ValidateConfig(config, d); d.HasError() {
		return
	}
	err := errNotConnected
	if run.IsConnected() {
		err = a.Invoke(client.Correlate(ctx), Bind[E](run), a.Schema.Load(config), progress)
	}
	if err != nil {
		report(d, verb{a.Verb, a.Doing}, a.Noun, "", err)
	}
}

// Function is a provider function from text to a whole number.
type Function struct {
	Name, Summary, Description      string
	Parameter, ParameterDescription string
	Call                            func(argument string) (int64, error)
}
