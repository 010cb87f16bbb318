package core

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
)

// Test is told of each rule that the provider breaks.
type Test interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Core stands in for the CLI.
type Core struct {
	Test
	Provider proto.ProviderServer
	Schemas  *Schemas
	// Config is the provider block.
	Config cty.Value

	// death is how the present run has ended, if it has.
	death *atomic.Pointer[Death]
}

// Configure begins a run, as the plan and the apply of one command each do.
func (c *Core) Configure() {
	c.Helper()
	c.death = new(atomic.Pointer[Death])
	c.Must(call(c, c.Provider.ConfigureProvider, &proto.ConfigureProviderRequest{Config: c.encode(c.Config)}).Diagnostics)
}

// Interrupt is Ctrl-C.
func (c *Core) Interrupt() { call(c, c.Provider.StopProvider, &proto.StopProviderRequest{}) }

// ReadData reads a data source.
func (c *Core) ReadData(typeName string, config cty.Value) (cty.Value, Diagnostics) {
	c.Helper()
	reply := call(c, c.Provider.ReadDataSource, &proto.ReadDataSourceRequest{TypeName: typeName, Config: c.encode(config)})
	return c.decodeState(c.Schemas.DataSources[typeName], reply.State), reply.Diagnostics
}

// Diagnostics are the errors and warnings of one or more calls.
type Diagnostics []*proto.Diagnostic

func isError(d *proto.Diagnostic) bool { return d.Severity == proto.DiagnosticSeverityError }

// Failed reports whether there is an error.
func (d Diagnostics) Failed() bool { return slices.ContainsFunc(d, isError) }

// Warnings leaves out the errors.
func (d Diagnostics) Warnings() Diagnostics { return slices.DeleteFunc(slices.Clone(d), isError) }

// Errors leaves out the warnings.
func (d Diagnostics) Errors() Diagnostics {
	return slices.DeleteFunc(slices.Clone(d), func(d *proto.Diagnostic) bool { return !isError(d) })
}

func (d Diagnostics) String() string {
	var text strings.Builder
	for _, each := range d {
		fmt.Fprintf(&text, "%s: %s: %s\n", each.Severity, each.Summary, each.Detail)
	}
	return text.String()
}

// Must ends the test if there is an error.
func (c *Core) Must(d Diagnostics) {
	c.Helper()
	if d.Failed() {
		c.Fatalf("%s", d)
	}
}

// call allows no Go error, since the CLI would drop the state that came with it.
func call[Request, Reply any](c *Core, rpc func(context.Context, *Request) (*Reply, error), request *Request) *Reply {
	c.Helper()
	reply, err := rpc(context.Background(), request)
	if err != nil {
		c.Fatalf("%T failed without a diagnostic: %v", request, err)
	}
	return reply
}

func (c *Core) encode(value cty.Value) *proto.DynamicValue {
	encoded, err := msgpack.Marshal(value, value.Type())
	if err != nil {
		c.Fatalf("encoding a value: %v", err)
	}
	return &proto.DynamicValue{MsgPack: encoded}
}

func (c *Core) decode(valueType cty.Type, wire *proto.DynamicValue) cty.Value {
	if wire == nil {
		return cty.NullVal(valueType)
	}
	value, err := msgpack.Unmarshal(wire.MsgPack, valueType)
	if err != nil {
		c.Fatalf("the provider returned a value that does not fit its schema: %v", err)
	}
	return value
}

func (c *Core) decodeState(block *Block, wire *proto.DynamicValue) cty.Value {
	c.Helper()
	state := c.decode(block.Type, wire)
	if err := block.storable(state, ""); err != nil {
		c.Fatalf("the provider returned an invalid state: %v", err)
	}
	return state
}
