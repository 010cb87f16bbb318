package subnet

import (
	"context"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func fromSDN(subnet sdn.Subnet) Model {
	return Model{
		NetworkID: schema.Known(subnet.NetworkID), CIDR: schema.Known(subnet.Range()),
		Name: schema.NonZero(subnet.Name), GatewayIP: schema.NonZero(subnet.GatewayIP), DNSServer: schema.NonZero(subnet.DNSServer),
	}
}

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[Model]) (Model, error) {
	subnet, err := engine.SDN.Subnet(ctx, r.Prior.ID.Get())
	return fromSDN(subnet), err
}

func candidate(subnet sdn.Subnet) resources.Candidate {
	return resources.Candidate{ID: subnet.ID, Name: subnet.Name, Where: subnet.CIDR + " on network " + subnet.NetworkID}
}

func importSubnet(ctx context.Context, engine *resources.Engine, id string) (m Model, err error) {
	m.ID, err = resources.ResolveID("subnet", id, func() ([]resources.Candidate, error) {
		subnets, err := engine.SDN.Subnets(ctx, "")
		return resources.Candidates(subnets, candidate), err
	})
	return m, err
}

// conflict goes by the network, which can have only one.
func conflict(ctx context.Context, engine *resources.Engine, planned Model) (string, error) {
	if !planned.NetworkID.IsKnown() {
		return "", nil
	}
	subnets, err := engine.SDN.Subnets(ctx, planned.NetworkID.Get())
	return append(subnets, sdn.Subnet{})[0].ID, err
}
