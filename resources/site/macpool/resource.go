// Package macpool is zvirt_mac_pool.
package macpool

import (
	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	Pools site.MACPools
}

// Resource is zvirt_mac_pool.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_mac_pool", Noun: "MAC pool", Schema: declared,
	Validate: validate, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Users: users, Rename: rename,
	Import: importPool, Conflict: conflict,
}

type model struct {
	lifecycle.Meta
	Name, Description schema.String
	AllowDuplicates   schema.Bool
	Ranges            schema.Set[addressRange]
}

type addressRange struct{ From, To schema.String }

var rangeSchema = schema.Declare("", func(r *addressRange) schema.Fields {
	return schema.Fields{
		schema.Attr(&r.From, "from", "The first address.", schema.Required, schema.MAC),
		schema.Attr(&r.To, "to", "The last address.", schema.Required, schema.MAC),
	}
})

var declared = lifecycle.Declare("The MAC addresses that the NICs of a cluster are given. "+
	"It cannot be destroyed while a cluster has it.", func(m *model) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The name, unique across the engine.", schema.Required, format.Name(255)),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, schema.Text, schema.MaxLength(4000)),
		schema.Attr(&m.AllowDuplicates, "allow_duplicates", "Whether several NICs may be given the same address by hand.",
			schema.Default(false)),
		schema.Attr(&m.Ranges, "ranges", "At least one range of unicast addresses. No two ranges may overlap, in this pool or across "+
			"pools. A NIC keeps its address when a range no longer has it.",
			rangeSchema, schema.Required, schema.KeyedBy(rangeSchema.Fields.From)),
	}
})

var attr = declared.Fields

func link(direction mapping.Direction, m *model, pool *site.MACPool) {
	mapping.Link(direction, &m.Name, &pool.Name)
	mapping.LinkOr(direction, &m.Description, &pool.Description, "")
	mapping.LinkOr(direction, &m.AllowDuplicates, &pool.AllowDuplicates, false)
}

func toEngine(m model) (pool site.MACPool) {
	if link(mapping.ToEngine, &m, &pool); m.Ranges.IsKnown() {
		pool.Ranges = &site.MACRanges{Items: m.knownRanges()}
	}
	return pool
}

func fromEngine(pool *site.MACPool) (m model) {
	link(mapping.FromEngine, &m, pool)
	var ranges []addressRange
	for _, r := range client.Value(pool.Ranges).Items {
		ranges = append(ranges, addressRange{schema.Known(r.From), schema.Known(r.To)})
	}
	m.Ranges = schema.SetOf(ranges)
	return m
}

func (m model) knownRanges() (ranges []site.MACRange) {
	for _, r := range m.Ranges.Items() {
		if r.From.IsKnown() && r.To.IsKnown() {
			ranges = append(ranges, site.MACRange{From: r.From.Get(), To: r.To.Get()})
		}
	}
	return ranges
}
