// Package subnet is zvirt_subnet, with its data source.
package subnet

import (
	"context"

	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// Model is a zvirt_subnet.
type Model struct {
	resources.Meta
	NetworkID, CIDR            schema.String
	Name, GatewayIP, DNSServer schema.String
}

var declared = resources.Declare("The one address range of an SDN network, which serves it by DHCP.", func(m *Model) []*schema.Attribute {
	const stays = " The SDN service cannot clear it, so removing the line keeps it."
	return []*schema.Attribute{
		schema.Attr(&m.NetworkID, "network_id", "The id of a `zvirt_sdn_network`.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.CIDR, "cidr", "The range, IPv4 or IPv6, such as `10.0.0.0/24`.", schema.Required, schema.Replace, schema.CIDR),
		schema.Attr(&m.Name, "name", "The name."+stays, schema.Inherited, resources.SDNName),
		schema.Attr(&m.GatewayIP, "gateway_ip", "The guests' default route, and the address that a router's interface takes. It cannot change under a router."+stays, schema.Inherited, schema.IP),
		schema.Attr(&m.DNSServer, "dns_server", "The one DNS server that guests are told of."+stays, schema.Inherited, schema.IP),
	}
})

// Resource is zvirt_subnet.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_subnet", Noun: "subnet", Schema: declared,
	Plan: plan,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importSubnet, Conflict: conflict,
}

func fromSDN(subnet sdn.Subnet) Model {
	return Model{
		NetworkID: schema.Known(subnet.NetworkID), CIDR: schema.Known(subnet.Range()),
		Name: schema.NonZero(subnet.Name), GatewayIP: schema.NonZero(subnet.GatewayIP), DNSServer: schema.NonZero(subnet.DNSServer),
	}
}

func (m Model) toSDN(id string) sdn.Subnet {
	return sdn.Subnet{ID: id, NetworkID: m.NetworkID.Get(), CIDR: m.CIDR.Get(), Name: m.Name.Get(), GatewayIP: m.GatewayIP.Get(), DNSServer: m.DNSServer.Get()}
}

// plan judges only what is to be written, since the service may hold anything.
func plan(p *resources.Plan[Model]) {
	written := p.Config
	if p.Action == resources.Update {
		written = p.Delta()
	}
	if written.CIDR = p.Planned.CIDR; written.CIDR.IsKnown() {
		_ = resources.Fields{}.Refuse(p.Diagnostics, written.toSDN("").Validate())
	}
}

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[Model]) (Model, error) {
	subnet, err := engine.SDN.Subnet(ctx, r.Prior.ID.Get())
	return fromSDN(subnet), err
}

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	made, err := engine.SDN.CreateSubnet(ctx, a.Planned.toSDN(""))
	return a.Made(made.ID, resources.Fields{}.Blame(err))
}

func update(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	current, err := engine.SDN.Subnet(ctx, a.Prior.ID.Get())
	if err == nil {
		_, err = engine.SDN.UpdateSubnet(ctx, declared.Overlay(fromSDN(current), a.Delta()).toSDN(current.ID))
	}
	return resources.Fields{}.Blame(err)
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return engine.SDN.DeleteSubnet(ctx, a.Prior.ID.Get())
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
