package tfprotov6

import (
	"context"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// ConfigureProvider prepares the connection. The first call that needs the engine signs in.
func (s *Server) ConfigureProvider(ctx context.Context, request *proto.ConfigureProviderRequest) (*proto.ConfigureProviderResponse, error) {
	return &proto.ConfigureProviderResponse{Diagnostics: s.serve(ctx, func(c call) {
		if block := s.catalog.Provider.FromWire(request.Config, c.Diagnostics); !c.HasError() {
			s.begin(s.catalog.Connect(block, "terraform-provider-zvirt/"+s.version, c.Diagnostics))
		}
	})}, nil
}

// StopProvider makes each RPC return what it knows, without cleaning up.
func (s *Server) StopProvider(context.Context, *proto.StopProviderRequest) (*proto.StopProviderResponse, error) {
	s.session.Load().stop()
	return &proto.StopProviderResponse{}, nil
}
