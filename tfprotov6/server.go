package tfprotov6

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

var errInterrupted = errors.New("interrupted")

var (
	_ proto.ProviderServerWithListResource = (*Server)(nil) //nolint:staticcheck // the library finds these RPCs by type assertion
	_ proto.ProviderServerWithActions      = (*Server)(nil) //nolint:staticcheck // as above
)

// Server serves a catalog of resources.
type Server struct {
	catalog lifecycle.Catalog
	version string
	session atomic.Pointer[session]
}

// session lasts from one ConfigureProvider to the next. Only a provider under a debugger sees several.
type session struct {
	run *lifecycle.Run
	// stopped also reaches RPCs that begin after a stop, which the library leaves running.
	stopped context.Context
	stop    context.CancelFunc
}

// NewServer returns a Server that is not configured yet.
func NewServer(catalog lifecycle.Catalog, version string) *Server {
	s := &Server{catalog: catalog, version: version}
	s.begin(nil)
	return s
}

func (s *Server) begin(run *lifecycle.Run) {
	stopped, stop := context.WithCancel(context.Background())
	if earlier := s.session.Swap(&session{run, stopped, stop}); earlier != nil {
		earlier.run.End()
	}
}

// Close signs out of the engine.
func (s *Server) Close() { s.begin(nil) }

// call is one RPC being served.
type call struct {
	ctx context.Context
	run *lifecycle.Run
	*schema.Diagnostics
}

// serve runs a handler so that neither a panic nor a stop can lose what it has put into its response.
func (s *Server) serve(ctx context.Context, handle func(c call)) []*proto.Diagnostic {
	growStack()
	current := s.session.Load()
	working, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	defer cancel(nil)
	interrupt := func() { cancel(errInterrupted) }
	defer context.AfterFunc(ctx, interrupt)()
	defer context.AfterFunc(current.stopped, interrupt)()
	if ctx.Err() != nil || current.stopped.Err() != nil {
		interrupt()
	}

	c := call{working, current.run, new(schema.Diagnostics)}
	if err := lifecycle.Guard(func() error { handle(c); return nil }); err != nil {
		c.Errorf(nil, "Bug in the provider", "%v", err)
	}
	return wireDiagnostics(*c.Diagnostics)
}

// growStack takes in one early step the stack that a handler needs. Each RPC starts with a small one,
// and doubling it again and again from deep inside costs a tenth of a plan's time.
//
//go:noinline
func growStack() {
	var frame [96 << 10]byte
	runtime.KeepAlive(&frame)
}

func wireDiagnostics(diagnostics schema.Diagnostics) []*proto.Diagnostic {
	var wire []*proto.Diagnostic
	for _, d := range diagnostics {
		severity := proto.DiagnosticSeverityWarning
		if d.IsError {
			severity = proto.DiagnosticSeverityError
		}
		wire = append(wire, &proto.Diagnostic{Severity: severity, Summary: d.Summary, Detail: d.Detail, Attribute: d.Path.Wire()})
	}
	return wire
}

// declared is what resources, data sources, lists and actions have in common.
type declared interface {
	TypeName() string
	Object() *schema.Object
	ValidateConfig(config schema.Data, d *schema.Diagnostics)
}

// serveType is serve for an RPC about one of the offered types.
func serveType[T declared](ctx context.Context, s *Server, offered []T, name string, handle func(c call, found T)) []*proto.Diagnostic {
	return s.serve(ctx, func(c call) {
		for _, candidate := range offered {
			if candidate.TypeName() == name {
				handle(c, candidate)
				return
			}
		}
		c.Errorf(nil, "Unknown type", "This provider has no %q of that kind.", name)
	})
}
