package tfprotov6

import (
	"context"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"terraform-provider-zvirt/resources/lifecycle"
)

// PlanAction checks the values that have become known since validation, and what the action would do.
func (s *Server) PlanAction(ctx context.Context, request *proto.PlanActionRequest) (*proto.PlanActionResponse, error) {
	diagnostics := serveType(ctx, s, s.catalog.Actions, request.ActionType, func(c call, action lifecycle.Invoker) {
		action.PlanAction(c.ctx, c.run, action.Object().FromWire(request.Config, c.Diagnostics), c.Diagnostics)
	})
	return &proto.PlanActionResponse{Diagnostics: diagnostics}, nil
}

// InvokeAction runs an action, and streams its progress.
func (s *Server) InvokeAction(ctx context.Context, request *proto.InvokeActionRequest) (*proto.InvokeActionServerStream, error) {
	return &proto.InvokeActionServerStream{Events: func(yield func(proto.InvokeActionEvent) bool) {
		listening := true
		send := func(event proto.InvokeActionEventType) {
			listening = listening && yield(proto.InvokeActionEvent{Type: event})
		}
		diagnostics := serveType(ctx, s, s.catalog.Actions, request.ActionType, func(c call, action lifecycle.Invoker) {
			action.InvokeAction(c.ctx, c.run, action.Object().FromWire(request.Config, c.Diagnostics),
				func(message string) { send(proto.ProgressInvokeActionEventType{Message: message}) }, c.Diagnostics)
		})
		send(proto.CompletedInvokeActionEventType{Diagnostics: diagnostics})
	}}, nil
}
