package tfprotov6

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// An identity is the parts of a resource's import id, by name.
func identitySchema(kind lifecycle.Kind) *proto.ResourceIdentitySchema {
	identity := &proto.ResourceIdentitySchema{}
	for _, name := range kind.IdentityNames() {
		identity.IdentityAttributes = append(identity.IdentityAttributes, &proto.ResourceIdentitySchemaAttribute{
			Name: name, Type: tftypes.String, RequiredForImport: true, Description: "The resource's `" + name + "`.",
		})
	}
	return identity
}

// GetResourceIdentitySchemas describes the identity of every resource.
func (s *Server) GetResourceIdentitySchemas(
	context.Context, *proto.GetResourceIdentitySchemasRequest,
) (*proto.GetResourceIdentitySchemasResponse, error) {
	schemas := map[string]*proto.ResourceIdentitySchema{}
	for _, kind := range s.catalog.Resources {
		schemas[kind.TypeName()] = identitySchema(kind)
	}
	return &proto.GetResourceIdentitySchemasResponse{IdentitySchemas: schemas}, nil
}

// UpgradeResourceIdentity keeps the parts that are known. The next refresh derives the identity anew.
func (s *Server) UpgradeResourceIdentity(
	ctx context.Context, request *proto.UpgradeResourceIdentityRequest,
) (*proto.UpgradeResourceIdentityResponse, error) {
	response := &proto.UpgradeResourceIdentityResponse{}
	response.Diagnostics = serveType(ctx, s, s.catalog.Resources, request.TypeName, func(_ call, kind lifecycle.Kind) {
		var stored map[string]string
		_ = json.Unmarshal(jsonOf(request.RawIdentity), &stored) // another provider's identity may hold anything
		response.UpgradedIdentity = identity(kind, func(_ int, name string) string { return stored[name] })
	})
	return response, nil
}

// identityOf returns nil for a state that is null, or whose id is not known yet.
func identityOf(kind lifecycle.Kind, state schema.Data) *proto.ResourceIdentityData {
	if slices.ContainsFunc(kind.IdentityNames(), func(name string) bool { return kind.Object().Text(state, name) == "" }) {
		return nil
	}
	return identity(kind, func(_ int, name string) string { return kind.Object().Text(state, name) })
}

func identity(kind lifecycle.Kind, part func(position int, name string) string) *proto.ResourceIdentityData {
	parts := map[string]tftypes.Value{}
	for i, name := range kind.IdentityNames() {
		parts[name] = tftypes.NewValue(tftypes.String, part(i, name))
	}
	wireType := identitySchema(kind).ValueType()
	wire, _ := proto.NewDynamicValue(wireType, tftypes.NewValue(wireType, parts)) // strings always encode
	return &proto.ResourceIdentityData{IdentityData: &wire}
}

func importID(kind lifecycle.Kind, identity *proto.ResourceIdentityData, d *schema.Diagnostics) string {
	var fields map[string]tftypes.Value
	value, err := identity.IdentityData.Unmarshal(identitySchema(kind).ValueType())
	if err == nil {
		err = value.As(&fields)
	}
	parts := make([]string, len(kind.IdentityNames()))
	for i, name := range kind.IdentityNames() {
		if err != nil || fields[name].As(&parts[i]) != nil || parts[i] == "" {
			d.Errorf(nil, "Invalid identity", "The identity of a %s needs a known %s.", kind.TypeName(), name)
		}
	}
	return strings.Join(parts, "/")
}
