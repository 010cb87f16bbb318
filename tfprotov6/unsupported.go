package tfprotov6

import (
	"context"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

func unsupported(rpc string) []*proto.Diagnostic {
	return []*proto.Diagnostic{{
		Severity: proto.DiagnosticSeverityError, Summary: "Unsupported operation",
		Detail: "The zvirt provider does not support " + rpc + ".",
	}}
}

// GenerateResourceConfig is not offered: core generates configuration from the imported state.
func (*Server) GenerateResourceConfig(
	context.Context, *proto.GenerateResourceConfigRequest,
) (*proto.GenerateResourceConfigResponse, error) {
	return &proto.GenerateResourceConfigResponse{Diagnostics: unsupported("GenerateResourceConfig")}, nil
}

// ValidateEphemeralResourceConfig is not supported: there are no ephemeral resources.
func (*Server) ValidateEphemeralResourceConfig(
	context.Context, *proto.ValidateEphemeralResourceConfigRequest,
) (*proto.ValidateEphemeralResourceConfigResponse, error) {
	return &proto.ValidateEphemeralResourceConfigResponse{Diagnostics: unsupported("ValidateEphemeralResourceConfig")}, nil
}

// OpenEphemeralResource is not supported.
func (*Server) OpenEphemeralResource(context.Context, *proto.OpenEphemeralResourceRequest) (*proto.OpenEphemeralResourceResponse, error) {
	return &proto.OpenEphemeralResourceResponse{Diagnostics: unsupported("OpenEphemeralResource")}, nil
}

// RenewEphemeralResource is not supported.
func (*Server) RenewEphemeralResource(
	context.Context, *proto.RenewEphemeralResourceRequest,
) (*proto.RenewEphemeralResourceResponse, error) {
	return &proto.RenewEphemeralResourceResponse{Diagnostics: unsupported("RenewEphemeralResource")}, nil
}

// CloseEphemeralResource is not supported.
func (*Server) CloseEphemeralResource(
	context.Context, *proto.CloseEphemeralResourceRequest,
) (*proto.CloseEphemeralResourceResponse, error) {
	return &proto.CloseEphemeralResourceResponse{Diagnostics: unsupported("CloseEphemeralResource")}, nil
}
