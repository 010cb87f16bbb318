package northbound

import (
	"context"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
)

// OfRouters lists one kind of part of every router.
func OfRouters(
	ctx context.Context, service *sdn.Client, of func(router lookup.Candidate) ([]lookup.Candidate, error),
) ([]lookup.Candidate, error) {
	routers, err := service.Routers(ctx, "")
	if err != nil {
		return nil, err
	}
	describe := func(r sdn.Router) lookup.Candidate { return lookup.Candidate{ID: r.ID, Name: r.Name} }
	return named.Parts(lookup.Candidates(routers, describe), of)
}
