package tfprotov6

import (
	"context"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"terraform-provider-zvirt/resources/lifecycle"
)

// ReadResource refreshes an object. Only the engine's own word that it is gone takes it out of state.
func (s *Server) ReadResource(ctx context.Context, request *proto.ReadResourceRequest) (*proto.ReadResourceResponse, error) {
	response := &proto.ReadResourceResponse{NewState: request.CurrentState, Private: request.Private, NewIdentity: request.CurrentIdentity}
	response.Diagnostics = serveType(ctx, s, s.catalog.Resources, request.TypeName, func(c call, kind lifecycle.Kind) {
		prior := lifecycle.State{Data: kind.Object().FromWire(request.CurrentState, c.Diagnostics), Private: request.Private}
		if c.HasError() || prior.Data.IsNull() {
			return
		}
		refreshed := kind.ReadState(c.ctx, c.run, prior, c.Diagnostics)
		response.Private, response.NewIdentity = refreshed.Private, identityOf(kind, refreshed.Data)
		if !refreshed.Data.Equal(prior.Data) { // most refreshes find nothing new, and encoding is their main cost
			response.NewState = kind.Object().ToWire(refreshed.Data, c.Diagnostics)
		}
	})
	return response, nil
}

// ReadDataSource reads a data source.
func (s *Server) ReadDataSource(ctx context.Context, request *proto.ReadDataSourceRequest) (*proto.ReadDataSourceResponse, error) {
	response := &proto.ReadDataSourceResponse{}
	response.Diagnostics = serveType(ctx, s, s.catalog.DataSources, request.TypeName, func(c call, source lifecycle.Source) {
		config := source.Object().FromWire(request.Config, c.Diagnostics)
		response.State = source.Object().ToWire(source.ReadData(c.ctx, c.run, config, c.Diagnostics), c.Diagnostics)
	})
	return response, nil
}
