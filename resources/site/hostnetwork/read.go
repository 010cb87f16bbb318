package hostnetwork

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/site"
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
	return fromEngine(w, r.Prior.HostID.Get(), r.Prior.NetworkID.Get())
}

func fromEngine(w site.Wiring, hostID, networkID string) (model, error) {
	attachment, err := w.AttachmentOf(networkID)
	if err != nil {
		return model{}, err
	}
	m := model{
		HostID: schema.Known(hostID), NetworkID: schema.Known(networkID), InSync: schema.Known(attachment.InSync),
		Interface: schema.Known(w.NameOf(client.Value(attachment.NIC).ID)),
	}
	m.ID = schema.Known(attachment.ID)
	if attachment.InSync {
		m.assign(client.Value(attachment.Assignments).Items)
	} else { // the attachment keeps what the engine wants
		m.assign(reported(w, networkID))
	}
	return m, nil
}

func importAttachment(_ context.Context, _ engine, id string) (model, error) {
	parts, err := lookup.SplitID(id, "HOST_ID/NETWORK_ID")
	if err != nil {
		return model{}, err
	}
	return model{HostID: schema.Known(parts[0]), NetworkID: schema.Known(parts[1])}, nil
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.HostID.IsKnown() || !planned.NetworkID.IsKnown() {
		return "", nil
	}
	h, err := e.Look(ctx, planned.HostID.Get())
	if err != nil || h.Network(planned.NetworkID.Get()).Has(network.Management) {
		return lookup.Taken("", err)
	}
	_, err = h.AttachmentOf(planned.NetworkID.Get())
	return lookup.Taken(h.ID+"/"+planned.NetworkID.Get(), err)
}

// Listing is list "zvirt_host_network".
var Listing = wiring.Listing(Resource, "host networks", "Lists the networks of all hosts. The name is the network's.",
	func(h wiring.Host) (found []lookup.Candidate) {
		for _, a := range h.Attachments {
			found = append(found, lookup.Candidate{ID: a.Network.RefID(), Name: client.Value(h.Network(a.Network.RefID()).Name)})
		}
		return found
	})

// DataSource is data "zvirt_host_network".
var DataSource = &lifecycle.DataSource[model, engine]{
	Name: "zvirt_host_network", Noun: "host network",
	Schema: schema.Declare("Reads how a host has a network.", func(m *model) schema.Fields {
		fields := schema.Fields{
			schema.Attr(&m.HostID, "host_id", "The host.", schema.Required, schema.UUID),
			schema.Attr(&m.NetworkID, "network_id", "The network.", schema.Required, schema.UUID),
			schema.Attr(&m.Interface, "interface", "The interface or bond that it is on.", schema.Computed),
			schema.Attr(&m.InSync, "in_sync", "Whether the host has it as the engine wants.", schema.Computed),
		}
		for _, f := range m.families() {
			fields = append(fields,
				schema.Attr(f.protocol, "ip"+f.version+"_boot_protocol", "How the host gets its address.", schema.Computed),
				schema.Attr(f.address, "ip"+f.version+"_address", "The static address.", schema.Computed),
				schema.Attr(f.gateway, "ip"+f.version+"_gateway", "The gateway of that address.", schema.Computed))
		}
		return fields
	}),
	Read: func(ctx context.Context, e engine, config model) (model, error) {
		return read(ctx, e, &lifecycle.Read[model]{Prior: config})
	},
}
