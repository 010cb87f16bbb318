package tfprotov6

import (
	"context"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"terraform-provider-zvirt/resources/lifecycle"
)

// ApplyResourceChange creates, updates or deletes. Beside an error it returns the state that was reached.
func (s *Server) ApplyResourceChange(
	ctx context.Context, request *proto.ApplyResourceChangeRequest,
) (*proto.ApplyResourceChangeResponse, error) {
	response := &proto.ApplyResourceChangeResponse{NewState: request.PriorState, Private: request.PlannedPrivate}
	response.Diagnostics = serveType(ctx, s, s.catalog.Resources, request.TypeName, func(c call, kind lifecycle.Kind) {
		config, prior := kind.Object().FromWire(request.Config, c.Diagnostics), kind.Object().FromWire(request.PriorState, c.Diagnostics)
		planned := lifecycle.State{Data: kind.Object().FromWire(request.PlannedState, c.Diagnostics), Private: request.PlannedPrivate}
		if c.HasError() {
			return
		}
		reached := kind.ApplyChange(c.ctx, c.run, config, prior, planned, c.Diagnostics)
		response.NewState, response.Private = kind.Object().ToWire(reached.Data, c.Diagnostics), reached.Private
		response.NewIdentity = identityOf(kind, reached.Data)
	})
	return response, nil
}
