package tfprotov6

import (
	"context"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// UpgradeResourceState opens stored state. Core calls it on every plan, at the current version too.
func (s *Server) UpgradeResourceState(
	ctx context.Context, request *proto.UpgradeResourceStateRequest,
) (*proto.UpgradeResourceStateResponse, error) {
	response := &proto.UpgradeResourceStateResponse{}
	response.Diagnostics = serveType(ctx, s, s.catalog.Resources, request.TypeName, func(c call, kind lifecycle.Kind) {
		state := kind.UpgradeState(request.Version, jsonOf(request.RawState), c.Diagnostics)
		response.UpgradedState = kind.Object().ToWire(state, c.Diagnostics)
	})
	return response, nil
}

// MoveResourceState serves moved blocks. It goes by the source's type alone, as the
// CLIs disagree on its provider. With no private state, the next refresh fills in the rest.
func (s *Server) MoveResourceState(ctx context.Context, request *proto.MoveResourceStateRequest) (*proto.MoveResourceStateResponse, error) {
	response := &proto.MoveResourceStateResponse{}
	response.Diagnostics = serveType(ctx, s, s.catalog.Resources, request.TargetTypeName, func(c call, kind lifecycle.Kind) {
		var state schema.Data
		if raw := jsonOf(request.SourceState); request.SourceTypeName == request.TargetTypeName {
			state, response.TargetPrivate = kind.UpgradeState(request.SourceSchemaVersion, raw, c.Diagnostics), request.SourcePrivate
		} else {
			state = kind.MoveState(request.SourceTypeName, raw, c.Diagnostics)
		}
		response.TargetState, response.TargetIdentity = kind.Object().ToWire(state, c.Diagnostics), identityOf(kind, state)
	})
	return response, nil
}

func jsonOf(state *proto.RawState) []byte {
	if state == nil {
		return nil
	}
	return state.JSON
}
