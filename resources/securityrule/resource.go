// Package securityrule is zvirt_security_group_rule.
package securityrule

import (
	"context"
	"errors"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/sdn"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// Model is a zvirt_security_group_rule.
type Model struct {
	resources.Meta
	GroupID, Direction, EtherType, Protocol schema.String
	PortMin, PortMax                        schema.Int
	RemotePrefix, RemoteGroupID             schema.String
}

var declared = resources.Declare("Allows traffic to or from the ports of a security group. Replies are allowed with it.", func(m *Model) []*schema.Attribute {
	port := schema.All(schema.Replace, schema.Between(0, 65535))
	return []*schema.Attribute{
		schema.Attr(&m.GroupID, "security_group_id", "The group.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Direction, "direction", "Into the VM, or out of it.", schema.Required, schema.Replace, schema.OneOf("ingress", "egress")),
		schema.Attr(&m.EtherType, "ethertype", "The IP version. If unset, that of `remote_ip_prefix` or `protocol`, or else IPv4.", schema.Inherited, schema.Replace, schema.OneOf("IPv4", "IPv6")),
		schema.Attr(&m.Protocol, "protocol", "A name such as `tcp`, `udp` or `icmp`, or a protocol's number. Any if unset.", schema.Replace,
			schema.Matches(`[A-Za-z0-9-]{1,20}`, "must be a name such as tcp, or a number; leave it out for any protocol"), schema.Canonical(strings.ToLower)),
		schema.Attr(&m.PortMin, "port_range_min", "The first port, or for ICMP the type. It needs `protocol`.", port),
		schema.Attr(&m.PortMax, "port_range_max", "The last port, or for ICMP the code, of which 0 means any.", port),
		schema.Attr(&m.RemotePrefix, "remote_ip_prefix", "The range at the other end. Anywhere if this and `remote_group_id` are unset.", schema.Replace, schema.CIDR),
		schema.Attr(&m.RemoteGroupID, "remote_group_id", "The group whose ports are at the other end.", schema.Replace, schema.UUID),
	}
})

// Resource is zvirt_security_group_rule.
var Resource = &resources.Resource[Model]{
	Name: "zvirt_security_group_rule", Noun: "security group rule", Schema: declared,
	Plan: plan,
	Read: read, Create: create, Delete: remove,
	Import: importRule, Conflict: conflict,
}

func (m Model) toSDN() sdn.Rule {
	return sdn.Rule{
		GroupID: m.GroupID.Get(), Direction: m.Direction.Get(), EtherType: m.EtherType.Get(), Protocol: m.Protocol.Get(),
		PortMin: int(m.PortMin.Get()), PortMax: int(m.PortMax.Get()), RemotePrefix: m.RemotePrefix.Get(), RemoteGroupID: m.RemoteGroupID.Get(),
	}
}

func (m Model) hasUnknown(names ...string) bool {
	return declared.Store(declared.Pick(m, names...)).HasUnknown()
}

var matching = []string{"direction", "protocol", "port_range_min", "port_range_max", "remote_ip_prefix"}

// plan judges only a rule that is to be made, since the service may hold any.
func plan(p *resources.Plan[Model]) {
	config := p.Config
	if p.Action != resources.Create && p.Action != resources.Replace || config.hasUnknown(matching...) || config.EtherType.IsUnknown() {
		return
	}
	rule := config.toSDN()
	err := rule.Validate()
	// The service drops a 0, and with the last bound goes every limit.
	if err == nil && (config.PortMin.IsKnown() || config.PortMax.IsKnown()) && rule.PortMin == 0 && rule.PortMax == 0 {
		err = client.Invalid("port_range_min", "and port_range_max set no limit, since the SDN service ignores 0. Leave them out to allow the whole protocol")
	}
	_ = resources.Fields{}.Refuse(p.Diagnostics, err)
}

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[Model]) (Model, error) {
	rule, err := engine.SDN.Rule(ctx, r.Prior.ID.Get())
	if sdn.IsDangling(err) && r.Fill == schema.FillNone {
		return r.Prior, nil // a rule never changes, and this one can still be deleted
	}
	bound := func(port int, prior schema.Int) schema.Int {
		if port == 0 && prior.Get() == 0 {
			return prior
		}
		return schema.NonZero(int64(port))
	}
	return Model{
		GroupID: schema.Known(rule.GroupID), Direction: schema.Known(rule.Direction), EtherType: schema.Known(rule.EtherType), Protocol: schema.NonZero(rule.Protocol),
		PortMin: bound(rule.PortMin, r.Prior.PortMin), PortMax: bound(rule.PortMax, r.Prior.PortMax),
		RemotePrefix: schema.NonZero(rule.RemoteRange()), RemoteGroupID: schema.NonZero(rule.RemoteGroupID),
	}, err
}

func create(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	made, err := engine.SDN.CreateRule(ctx, a.Planned.toSDN())
	return a.Made(made.ID, resources.Fields{}.Blame(err))
}

func remove(ctx context.Context, engine *resources.Engine, a *resources.Apply[Model]) error {
	return engine.SDN.DeleteRule(ctx, a.Prior.ID.Get())
}

func importRule(_ context.Context, _ *resources.Engine, id string) (m Model, err error) {
	ids, err := resources.SplitID(id, "RULE_ID")
	if err == nil {
		m.ID = schema.Known(ids[0])
	}
	return m, err
}

func conflict(ctx context.Context, engine *resources.Engine, planned Model) (string, error) {
	if planned.hasUnknown(matching...) || planned.hasUnknown("security_group_id", "remote_group_id") {
		return "", nil
	}
	group, err := engine.SDN.SecurityGroup(ctx, planned.GroupID.Get())
	if errors.Is(err, client.ErrNotFound) {
		return "", nil // the create says so
	}
	return group.Find(planned.toSDN()), err
}
