package tfprotov6

import (
	"context"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// validate needs no engine, and passes over what is unknown.
func validate[T declared](ctx context.Context, s *Server, offered []T, name string, config *proto.DynamicValue) []*proto.Diagnostic {
	return serveType(ctx, s, offered, name, func(c call, found T) {
		found.ValidateConfig(found.Object().FromWire(config, c.Diagnostics), c.Diagnostics)
	})
}

// ValidateProviderConfig checks the provider block. What it leaves out may still come from the environment.
func (s *Server) ValidateProviderConfig(
	ctx context.Context, request *proto.ValidateProviderConfigRequest,
) (*proto.ValidateProviderConfigResponse, error) {
	return &proto.ValidateProviderConfigResponse{PreparedConfig: request.Config, Diagnostics: s.serve(ctx, func(c call) {
		s.catalog.Provider.Validate(s.catalog.Provider.FromWire(request.Config, c.Diagnostics), c.Diagnostics)
	})}, nil
}

// ValidateResourceConfig checks a resource block.
func (s *Server) ValidateResourceConfig(
	ctx context.Context, request *proto.ValidateResourceConfigRequest,
) (*proto.ValidateResourceConfigResponse, error) {
	return &proto.ValidateResourceConfigResponse{Diagnostics: validate(ctx, s, s.catalog.Resources, request.TypeName, request.Config)}, nil
}

// ValidateDataResourceConfig checks a data block.
func (s *Server) ValidateDataResourceConfig(
	ctx context.Context, request *proto.ValidateDataResourceConfigRequest,
) (*proto.ValidateDataResourceConfigResponse, error) {
	return &proto.ValidateDataResourceConfigResponse{Diagnostics: validate(ctx, s, s.catalog.DataSources,
		request.TypeName, request.Config)}, nil
}

// ValidateListResourceConfig checks a list block.
func (s *Server) ValidateListResourceConfig(
	ctx context.Context, request *proto.ValidateListResourceConfigRequest,
) (*proto.ValidateListResourceConfigResponse, error) {
	return &proto.ValidateListResourceConfigResponse{Diagnostics: validate(ctx, s, s.catalog.Lists, request.TypeName, request.Config)}, nil
}

// ValidateActionConfig checks an action block.
func (s *Server) ValidateActionConfig(
	ctx context.Context, request *proto.ValidateActionConfigRequest,
) (*proto.ValidateActionConfigResponse, error) {
	return &proto.ValidateActionConfigResponse{Diagnostics: validate(ctx, s, s.catalog.Actions, request.ActionType, request.Config)}, nil
}
