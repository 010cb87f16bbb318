package router

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	router, err := e.SDN.Router(ctx, r.Prior.ID.Get())
	m := fromSDN(router)
	if m.ID = r.Prior.ID; err == nil && r.Refreshing && !r.Prior.Routes.IsNull() {
		err = warnOfUnreachableHops(ctx, e, r.Diagnostics, m)
	}
	if err != nil || router.Gateway == nil || r.Prior.Gateway.IsNull() && r.Fill == schema.FillNone {
		return m, err
	}
	gateway, prior := m.Gateway.Get(), r.Prior.Gateway.Get()
	placed, err := e.OVN.Gateway(ctx, router.ID)
	switch {
	case err == nil:
		hosts := make([]Chassis, len(placed.Chassis))
		for i, host := range placed.Chassis {
			hosts[i] = Chassis{schema.Known(host.Name), schema.Known(int64(host.Priority))}
		}
		gateway.MAC, gateway.Chassis = schema.NonZero(placed.MAC), schema.SetOf(hosts)
	case errors.Is(err, ovn.ErrNoAccess):
		if len(prior.Chassis.Items()) > 0 {
			northbound.WarnUnrefreshed(r.Diagnostics, chassisPath, "the gateway_chassis of router "+router.ID, err)
		} else if m.memo.ChassisUnread = mayHaveChassis(r); r.Fill == schema.FillAll {
			r.Warnf(chassisPath, "Gateway chassis not read", "The gateway_chassis of router %s shows as [], "+
				"whatever hosts it has, and its gateway cannot move until they are read. "+
				"Only OVN holds them, and there is %v.", router.ID, err)
		}
		gateway.MAC.SetUnknown()
		gateway.Chassis = schema.SetOf(prior.Chassis.Items())
	default:
		return m, northbound.OtherDatabase(err)
	}
	m.Gateway = schema.Known(gateway)
	return m, nil
}

func candidate(router sdn.Router) lookup.Candidate {
	c := lookup.Candidate{ID: router.ID, Name: router.Name}
	if router.Gateway != nil {
		c.Where = "with its gateway at " + router.Gateway.Address
	}
	return c
}

func importRouter(ctx context.Context, e engine, id string) (m model, err error) {
	m.ID, err = lookup.ResolveID("router", id, candidate, func() ([]sdn.Router, error) { return e.SDN.Routers(ctx, "") })
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.Name.IsKnown() {
		return "", nil
	}
	namesakes, err := e.SDN.Routers(ctx, planned.Name.Get())
	return lookup.TakenAmong(lookup.Candidates(namesakes, candidate), err)
}

// mayHaveChassis reports whether a gateway was found, and never read from OVN as far as is known.
func mayHaveChassis(r *lifecycle.Read[model]) bool {
	return r.Prior.memo.ChassisUnread || r.Fill != schema.FillNone || r.Lost && r.Prior.Imported.Get()
}
