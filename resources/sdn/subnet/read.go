package subnet

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/sdn/northbound"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	subnet, err := e.SDN.Subnet(ctx, r.Prior.ID.Get())
	m := fromSDN(subnet)
	if err != nil || !subnet.MayHaveDefects() {
		return m, err
	}
	defects, err := e.OVN.SubnetDefects(ctx, subnet.ID)
	if m.Defects = northbound.DefectsOf(defects); errors.Is(err, ovn.ErrNoAccess) {
		if ovn.IsDown(err) && r.Refreshing {
			northbound.WarnUnrefreshed(r.Diagnostics, nil, "the DHCP and the gateway of subnet "+subnet.ID, err)
		}
		return m, nil
	}
	return m, northbound.OtherDatabase(err)
}

func candidate(subnet sdn.Subnet) lookup.Candidate {
	return lookup.Candidate{ID: subnet.ID, Name: subnet.Name, Where: subnet.CIDR + " on network " + subnet.NetworkID}
}

func importSubnet(ctx context.Context, e engine, id string) (m model, err error) {
	m.ID, err = lookup.ResolveID("subnet", id, candidate, func() ([]sdn.Subnet, error) { return e.SDN.Subnets(ctx, "") })
	return m, err
}

// conflict goes by the network, which can have only one.
func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.NetworkID.IsKnown() {
		return "", nil
	}
	subnets, err := e.SDN.Subnets(ctx, planned.NetworkID.Get())
	return append(subnets, sdn.Subnet{})[0].ID, err
}
