package tfprotov6

import (
	"context"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// PlanResourceChange plans from the configuration and the prior state. It ignores
// ProposedNewState, which mismatches the elements of sets and hides removed lines.
func (s *Server) PlanResourceChange(
	ctx context.Context, request *proto.PlanResourceChangeRequest,
) (*proto.PlanResourceChangeResponse, error) {
	response := &proto.PlanResourceChangeResponse{}
	response.Diagnostics = serveType(ctx, s, s.catalog.Resources, request.TypeName, func(c call, kind lifecycle.Kind) {
		config := kind.Object().FromWire(request.Config, c.Diagnostics)
		prior := lifecycle.State{Data: kind.Object().FromWire(request.PriorState, c.Diagnostics), Private: request.PriorPrivate}
		if c.HasError() {
			return
		}
		planned, replacing := kind.PlanChange(c.ctx, c.run, config, prior, c.Diagnostics)
		response.PlannedState, response.PlannedPrivate = request.PriorState, planned.Private
		if prior.Data.IsNull() || !planned.Data.Equal(prior.Data) { // most plans change nothing, and encoding is costly
			response.PlannedState = kind.Object().ToWire(planned.Data, c.Diagnostics)
		}
		for _, attribute := range replacing {
			response.RequiresReplace = append(response.RequiresReplace, schema.At(attribute).Wire())
		}
		if !prior.Data.IsNull() {
			response.PlannedIdentity = identityOf(kind, planned.Data)
		}
	})
	return response, nil
}
