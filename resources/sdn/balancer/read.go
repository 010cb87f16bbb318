package balancer

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/sdn/northbound"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	row := northbound.Row{Noun: noun, RouterID: r.Prior.RouterID.Get(), Meta: r.Prior.Meta}
	balancer, condition, err := e.OVN.Balancer(ctx, row.RouterID, row.ID.Get())
	if err != nil {
		return r.Prior, row.Unread(ctx, e, r.Diagnostics, r.AfterFailure, err)
	}
	m := fromOVN(row.RouterID, balancer)
	m.Defects = row.Judge(r.Diagnostics, condition, r.Refreshing)
	return m, nil
}

func candidate(balancer ovn.Balancer) lookup.Candidate {
	return lookup.Candidate{ID: balancer.ID, Name: balancer.Name, Where: "on " + balancer.Protocol + " " + balancer.String()}
}

func importBalancer(ctx context.Context, e engine, id string) (model, error) {
	routerID, query := lookup.Scoped("load balancer of that router", id, "ROUTER_ID")
	if routerID.IsNull() {
		return model{}, errors.New("the import id must have the form ROUTER_ID/LOAD_BALANCER_ID or ROUTER_ID/NAME")
	}
	query.Cure = "Import it as ROUTER_ID/LOAD_BALANCER_ID."
	all, err := e.OVN.Balancers(ctx, routerID.Get())
	found, err := lookup.Find(query, all, err, candidate)
	return fromOVN(routerID.Get(), found), err
}

// twin finds the one that serves the planned address and port. Names may repeat.
func twin(ctx context.Context, e engine, planned model) (string, error) {
	all, err := e.OVN.Balancers(ctx, planned.RouterID.Get())
	for _, balancer := range all {
		if want := planned.toOVN(""); balancer.Endpoint == want.Endpoint && balancer.Protocol == want.Protocol {
			return balancer.ID, nil
		}
	}
	return "", err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if declared.Unknown(planned).Has(serving) {
		return "", nil
	}
	return northbound.Twin(ctx, e, planned.RouterID.Get(), func() (string, error) { return twin(ctx, e, planned) })
}
