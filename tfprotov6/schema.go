package tfprotov6

import (
	"context"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

var capabilities = &proto.ServerCapabilities{GetProviderSchemaOptional: true, MoveResourceState: true, PlanDestroy: true}

// GetProviderSchema describes everything. A process may never be asked, so it prepares nothing.
func (s *Server) GetProviderSchema(context.Context, *proto.GetProviderSchemaRequest) (*proto.GetProviderSchemaResponse, error) {
	response := &proto.GetProviderSchemaResponse{
		ServerCapabilities:  capabilities,
		Provider:            &proto.Schema{Block: s.catalog.Provider.Wire(false)},
		ResourceSchemas:     map[string]*proto.Schema{},
		DataSourceSchemas:   unversioned(s.catalog.DataSources),
		ListResourceSchemas: unversioned(s.catalog.Lists),
		ActionSchemas:       map[string]*proto.ActionSchema{},
		Functions:           s.functions(),
	}
	for _, kind := range s.catalog.Resources {
		response.ResourceSchemas[kind.TypeName()] = &proto.Schema{Version: kind.Version(), Block: kind.Object().Wire(true)}
	}
	for name, schema := range unversioned(s.catalog.Actions) {
		response.ActionSchemas[name] = &proto.ActionSchema{Schema: schema}
	}
	return response, nil
}

func unversioned[T declared](offered []T) map[string]*proto.Schema {
	schemas := map[string]*proto.Schema{}
	for _, each := range offered {
		schemas[each.TypeName()] = &proto.Schema{Block: each.Object().Wire(false)}
	}
	return schemas
}

// GetMetadata names everything.
func (s *Server) GetMetadata(context.Context, *proto.GetMetadataRequest) (*proto.GetMetadataResponse, error) {
	response := &proto.GetMetadataResponse{ServerCapabilities: capabilities}
	for _, kind := range s.catalog.Resources {
		response.Resources = append(response.Resources, proto.ResourceMetadata{TypeName: kind.TypeName()})
	}
	for _, source := range s.catalog.DataSources {
		response.DataSources = append(response.DataSources, proto.DataSourceMetadata{TypeName: source.TypeName()})
	}
	for _, list := range s.catalog.Lists {
		response.ListResources = append(response.ListResources, proto.ListResourceMetadata{TypeName: list.TypeName()})
	}
	for _, action := range s.catalog.Actions {
		response.Actions = append(response.Actions, proto.ActionMetadata{TypeName: action.TypeName()})
	}
	for _, function := range s.catalog.Functions {
		response.Functions = append(response.Functions, proto.FunctionMetadata{Name: function.Name})
	}
	return response, nil
}
