package host

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	settings, err := e.Hosts.Settings(ctx, r.Prior.ID.Get())
	if err != nil {
		return model{}, err
	}
	if r.Refreshing && settings.Status != site.HostUp && !isInMaintenance(settings.Status) {
		r.Warnf(attr.State, "Host out of service", "Host %q is %s. It runs no new VMs until that is put right.",
			client.Value(settings.Name), condition(settings))
	}
	m := fromEngine(settings)
	agents, err := e.Hosts.FenceAgents(ctx, settings.ID)
	m.FenceAgents = agentsFromEngine(agents, r.Prior.FenceAgents.Items())
	return m, lifecycle.While("reading its fence agents", err)
}

// condition words a host's status, with the engine's reason for it.
func condition(host *site.HostSettings) string {
	if host.StatusDetail == "" || host.StatusDetail == "none" {
		return host.Status
	}
	return host.Status + " (" + host.StatusDetail + ")"
}

// Candidate describes a host for a lookup. Its name is unique only in its cluster.
func Candidate(h site.Host) lookup.Candidate {
	return lookup.Candidate{ID: h.ID, Name: h.Name, Where: "in cluster " + h.Cluster.ID}
}

func importHost(ctx context.Context, e engine, id string) (m model, err error) {
	scope, query := lookup.Scoped("host", id, "CLUSTER_ID")
	all, err := e.Hosts.List(ctx)
	found, err := lookup.Find(query, lookup.Where(all, func(h site.Host) bool { return lookup.Passes(scope, h.Cluster.ID) }), err,
		Candidate)
	m.ID = schema.Known(found.ID)
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	found, err := e.Hosts.At(ctx, planned.Address.Get())
	return lookup.Taken(client.Value(found).ID, err)
}

// Listing is list "zvirt_host".
var Listing = named.Listing(Resource, "hosts", "Lists hosts.", func(ctx context.Context, e engine) ([]lookup.Candidate, error) {
	all, err := e.Hosts.List(ctx)
	return lookup.Candidates(all, Candidate), err
})
