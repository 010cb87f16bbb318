package tfprotov6

import (
	"context"
	"strings"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
)

// ListResource streams the existing objects that pass a filter. Each is read as an import would read it.
func (s *Server) ListResource(ctx context.Context, request *proto.ListResourceRequest) (*proto.ListResourceServerStream, error) {
	return &proto.ListResourceServerStream{Results: func(yield func(proto.ListResourceResult) bool) {
		var found []lookup.Candidate
		diagnostics := serveType(ctx, s, s.catalog.Lists, request.TypeName, func(c call, list lifecycle.Lister) {
			found = list.ListObjects(c.ctx, c.run, list.Object().FromWire(request.Config, c.Diagnostics), c.Diagnostics)
			if request.Limit > 0 && int64(len(found)) > request.Limit {
				c.Warnf(nil, "List cut short", "%d objects match, and only the first %d are listed. "+
					"Raise limit in the list block to get them all.", len(found), request.Limit)
				found = found[:request.Limit]
			}
		})
		if len(diagnostics) > 0 && !yield(proto.ListResourceResult{Diagnostics: diagnostics}) {
			return
		}
		for _, object := range found {
			if result := s.listed(ctx, request, object); (result.Identity != nil || result.Diagnostics != nil) && !yield(result) {
				return
			}
		}
	}}, nil
}

// listed gives no identity for an object that has vanished since it was found.
func (s *Server) listed(ctx context.Context, request *proto.ListResourceRequest, object lookup.Candidate) proto.ListResourceResult {
	result := proto.ListResourceResult{DisplayName: object.Name}
	result.Diagnostics = serveType(ctx, s, s.catalog.Resources, request.TypeName, func(c call, kind lifecycle.Kind) {
		if !request.IncludeResource {
			result.Identity = identity(kind, func(position int, _ string) string { return strings.Split(object.ID, "/")[position] })
			return
		}
		state := kind.ImportState(c.ctx, c.run, object.ID, c.Diagnostics)
		if !c.HasError() {
			state = kind.ReadState(c.ctx, c.run, state, c.Diagnostics)
			result.Resource, result.Identity = kind.Object().ToWire(state.Data, c.Diagnostics), identityOf(kind, state.Data)
		}
	})
	return result
}
