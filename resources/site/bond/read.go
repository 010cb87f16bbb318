package bond

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/site/wiring"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	w, err := e.Hosts.Wiring(ctx, r.Prior.HostID.Get())
	if err != nil {
		return model{}, err
	}
	return fromEngine(w, r.Prior.HostID.Get(), r.Prior.Name.Get())
}

func importBond(_ context.Context, _ engine, id string) (model, error) {
	parts, err := lookup.SplitID(id, "HOST_ID/NAME")
	if err != nil {
		return model{}, err
	}
	return model{HostID: schema.Known(parts[0]), Name: schema.Known(parts[1])}, nil
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.HostID.IsKnown() {
		return "", nil
	}
	_, err := read(ctx, e, &lifecycle.Read[model]{Prior: planned})
	return lookup.Taken(planned.HostID.Get()+"/"+planned.Name.Get(), err)
}

// Listing is list "zvirt_host_bond".
var Listing = wiring.Listing(Resource, "bonds", "Lists the bonds of all hosts.", func(h wiring.Host) (found []lookup.Candidate) {
	for _, nic := range h.NICs {
		if nic.Bonding != nil {
			found = append(found, lookup.Candidate{ID: nic.Name, Name: nic.Name})
		}
	}
	return found
})

// DataSource is data "zvirt_host_bond".
var DataSource = &lifecycle.DataSource[model, engine]{
	Name: "zvirt_host_bond", Noun: "bond",
	Schema: schema.Declare("Reads a bond of a host.", func(m *model) schema.Fields {
		return schema.Fields{
			schema.Attr(&m.HostID, "host_id", "The host.", schema.Required, schema.UUID),
			schema.Attr(&m.Name, "name", "The bond's name.", schema.Required),
			schema.Attr(&m.Mode, "mode", "Its mode, such as `802.3ad`.", schema.Computed),
			schema.Attr(&m.Members, "members", "Its interfaces.", schema.Computed),
			schema.Attr(&m.Options, "options", "The further options of the bonding driver.", schema.Computed),
		}
	}),
	Read: func(ctx context.Context, e engine, config model) (model, error) {
		return read(ctx, e, &lifecycle.Read[model]{Prior: config})
	},
}
