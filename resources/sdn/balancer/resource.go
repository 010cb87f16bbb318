// Package balancer is zvirt_load_balancer, with its data source.
package balancer

import (
	"slices"
	"time"

	"terraform-provider-zvirt/client/ovn"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/sdn/northbound"
	"terraform-provider-zvirt/schema"
)

type engine = northbound.Engine

const noun = "load balancer"

// Resource is zvirt_load_balancer.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_load_balancer", Noun: noun, Schema: declared, Identity: schema.FieldsOf(attr.RouterID, attr.ID),
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Uses: uses, Disposable: true,
	Import: importBalancer, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	RouterID, Name, IP, Protocol schema.String
	Port                         schema.Int
	Members                      schema.Set[Member]
	HealthCheck                  schema.Value[HealthCheck]
	Affinity                     schema.Bool
	Defects                      northbound.Defects
}

// Member is where a share of the connections goes.
type Member struct {
	IP   schema.String
	Port schema.Int
}

// HealthCheck is how members are probed.
type HealthCheck struct {
	Interval, Timeout   schema.String
	Successes, Failures schema.Int
	Sources             schema.Set[string]
}

var port = schema.Between(1, 65535)

var memberSchema = schema.Declare("", func(m *Member) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.IP, "ip_address", "An address behind the router, such as a VM's `fixed_ip`. It must have no `fip` rule.",
			schema.Required, schema.IP),
		schema.Attr(&m.Port, "port", "The port that it listens on.", schema.Required, port),
	}
})

var checkSchema = schema.Declare("", func(h *HealthCheck) schema.Fields {
	seconds := schema.All(schema.Duration, schema.Satisfies(func(text string) bool {
		d, _ := time.ParseDuration(text) // Duration has checked it
		return d%time.Second == 0 && d <= time.Hour
	}, "must be whole seconds, up to an hour"))
	return schema.Fields{
		schema.Attr(&h.Interval, "interval", "The time between two probes.", seconds, schema.Default("5s")),
		schema.Attr(&h.Timeout, "timeout", "How long a member has to answer.", seconds, schema.Default("3s")),
		schema.Attr(&h.Successes, "success_count", "The answers in a row that bring a member back.",
			schema.Between(1, 100), schema.Default[int64](2)),
		schema.Attr(&h.Failures, "failure_count", "The failures in a row that take a member out.",
			schema.Between(1, 100), schema.Default[int64](3)),
		schema.Attr(&h.Sources, "source_ips", "The addresses that probes come from: a free one in each subnet that has members. "+
			"A subnet without one gives its highest free address.", schema.IPv4),
	}
})

var declared = lifecycle.Declare("Spreads the connections to one address and port over several members behind a router. "+
	"It needs [access to OVN](../guides/networks.md#access).", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.RouterID, "router_id", "The router.", schema.Required, schema.Replace, schema.UUID),
		schema.Attr(&m.Name, "name", "The name.", schema.Unmanaged, format.SDNName),
		schema.Attr(&m.IP, "ip_address", "The address that clients use: a free one of the external network, the router's own "+
			"there, or a free one behind the router. It works once the router has a gateway with a chassis.",
			schema.Required, schema.Replace, schema.IP),
		schema.Attr(&m.Protocol, "protocol", "The protocol.", schema.Default("tcp"), schema.OneOf(ovn.Protocols...)),
		schema.Attr(&m.Port, "port", "The port that clients use.", schema.Required, schema.Replace, port),
		schema.Attr(&m.Members, "members", "Where connections go, up to 500. A change is one step, "+
			"so the address is served throughout.", memberSchema, schema.Required),
		schema.Attr(&m.HealthCheck, "health_check", "Has OVN probe the members, and send nothing to one that fails. "+
			"`{}` takes the defaults. Only for IPv4.", checkSchema, schema.Unmanaged),
		schema.Attr(&m.Affinity, "session_affinity", "Whether all connections from one client address go to one member, "+
			"for as long as the members stay the same.", schema.Default(false)),
		northbound.DefectsAttr(&m.Defects),
	}
})

var attr = declared.Fields

var paths = mapping.Paths{"source_ips": schema.At(attr.HealthCheck, checkSchema.Fields.Sources)}

func fromOVN(routerID string, balancer ovn.Balancer) model {
	members := make([]Member, len(balancer.Members))
	for i, member := range balancer.Members {
		members[i] = Member{schema.Known(member.IP), schema.Known(int64(member.Port))}
	}
	m := model{
		Meta: lifecycle.Meta{ID: schema.Known(balancer.ID)}, RouterID: schema.Known(routerID), Name: schema.NonZero(balancer.Name),
		IP: schema.Known(balancer.IP), Protocol: schema.Known(balancer.Protocol), Port: schema.Known(int64(balancer.Port)),
		Members: schema.SetOf(members), Affinity: schema.Known(balancer.Affinity),
	}
	if h := balancer.HealthCheck; h != nil {
		seconds := func(n int) schema.String { return schema.Known((time.Duration(n) * time.Second).String()) }
		check := HealthCheck{
			Interval: seconds(h.Interval), Timeout: seconds(h.Timeout),
			Successes: schema.Known(int64(h.Successes)), Failures: schema.Known(int64(h.Failures)),
		}
		if len(h.Sources) > 0 {
			check.Sources = schema.SetOf(h.Sources)
		}
		m.HealthCheck = schema.Known(check)
	}
	return m
}

// toOVN leaves out the members whose addresses are not known.
func (m model) toOVN(id string) ovn.Balancer {
	balancer := ovn.Balancer{
		ID: id, Name: m.Name.Get(), Protocol: m.Protocol.Get(), Affinity: m.Affinity.Get(),
		Endpoint: ovn.Endpoint{IP: m.IP.Get(), Port: int(m.Port.Get())},
	}
	for _, member := range m.Members.Items() {
		endpoint := ovn.Endpoint{IP: member.IP.Get(), Port: int(member.Port.Get())}
		if member.IP.IsKnown() && !slices.Contains(balancer.Members, endpoint) { // two spellings are two elements to core
			balancer.Members = append(balancer.Members, endpoint)
		}
	}
	if h := m.HealthCheck.Get(); m.HealthCheck.IsKnown() {
		seconds := func(text schema.String) int { return int(schema.DurationOf(text, 0) / time.Second) }
		balancer.HealthCheck = &ovn.HealthCheck{
			Interval: seconds(h.Interval), Timeout: seconds(h.Timeout),
			Successes: int(h.Successes.Get()), Failures: int(h.Failures.Get()), Sources: h.Sources.Items(),
		}
	}
	return balancer
}

func (m model) claim(id string) northbound.Claim {
	return northbound.Claim{RouterID: m.RouterID.Get(), Rules: m.toOVN(id).Claims(), Address: attr.IP, Router: attr.RouterID}
}

// serving is the attributes that say what traffic it takes.
var serving = schema.FieldsOf(attr.RouterID, attr.IP, attr.Protocol, attr.Port)

func uses(m model) []lifecycle.Use {
	return []lifecycle.Use{{ID: m.RouterID, At: attr.RouterID}, {ID: m.IP, At: attr.IP}}
}
