package tfprotov6

import (
	"context"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"terraform-provider-zvirt/resources/lifecycle"
)

// ImportResourceState imports by id or by identity.
func (s *Server) ImportResourceState(
	ctx context.Context, request *proto.ImportResourceStateRequest,
) (*proto.ImportResourceStateResponse, error) {
	response := &proto.ImportResourceStateResponse{}
	response.Diagnostics = serveType(ctx, s, s.catalog.Resources, request.TypeName, func(c call, kind lifecycle.Kind) {
		id := request.ID
		if id == "" && request.Identity != nil {
			id = importID(kind, request.Identity, c.Diagnostics)
		}
		if c.HasError() {
			return
		}
		if state := kind.ImportState(c.ctx, c.run, id, c.Diagnostics); !c.HasError() {
			response.ImportedResources = []*proto.ImportedResource{{
				TypeName: request.TypeName, State: kind.Object().ToWire(state.Data, c.Diagnostics),
				Private: state.Private, Identity: identityOf(kind, state.Data),
			}}
		}
	})
	return response, nil
}
