package core

import proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"

// Death says which processes are killed.
type Death int

const (
	// OfProvider leaves the CLI to save the resource as it was, with empty private state.
	OfProvider Death = iota
	// OfBoth leaves the state file as it was before the call.
	OfBoth
)

var died = Diagnostics{{Severity: proto.DiagnosticSeverityError, Summary: "Plugin did not respond"}}

// Kill drops the reply to the call in flight, and to any other until the next run. The provider itself is only
// interrupted, so the caller must keep its later requests from the engine.
func (c *Core) Kill(death Death) {
	c.death.Store(&death)
	c.Interrupt()
}

// IsDead reports whether the present run has been killed.
func (c *Core) IsDead() bool { return c.death != nil && c.death.Load() != nil }

// remains is what the state file holds of a resource whose apply was killed. Of a create it holds nothing.
func (c *Core) remains(prior Resource) Resource {
	if *c.death.Load() == OfProvider {
		prior.Private = nil
	}
	return prior
}
