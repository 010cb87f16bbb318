package network

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// plainName is one that hosts take as it is.
var plainName = regexp.MustCompile(`^[0-9a-zA-Z_-]{1,15}$`)

// namesOnHosts lists what hosts call the networks of a name. For a long name, each data center's has another.
func namesOnHosts(ctx context.Context, e engine, name string) (names []string, err error) {
	if name == "" || plainName.MatchString(name) {
		return nil, nil
	}
	all, err := e.Networks.List(ctx)
	for _, network := range all {
		if network.ExternalProvider == nil && client.Value(network.Name) == name {
			names = append(names, cmp.Or(client.Value(network.VDSMName), name))
		}
	}
	return names, err
}

// nameOnHosts turns physical_network into what OVN must be told.
func nameOnHosts(ctx context.Context, e engine, name string) (string, error) {
	names, err := namesOnHosts(ctx, e, name)
	if len(names) > 1 {
		return name, client.Invalid("physical_network", "%q is the name of networks in %d data centers, and hosts call each otherwise. "+
			"Give the vdsm_name of the zvirt_network instead", name, len(names))
	}
	return append(names, name)[0], err
}

// readLink keeps the manifest's name for the physical network, where the link is to one of that name.
func readLink(ctx context.Context, e engine, r *lifecycle.Read[model], m *model) error {
	written := r.Prior.PhysicalNetwork
	names, err := namesOnHosts(ctx, e, written.Get())
	switch {
	case slices.Contains(names, m.PhysicalNetwork.Get()):
		m.PhysicalNetwork = written
	case len(names) == 1 && m.PhysicalNetwork == written && !r.Prior.Imported.Or(true):
		m.Defects = schema.SetOf([]string{"hosts call its physical network " + names[0]})
	}
	return err
}
