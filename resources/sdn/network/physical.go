package network

import (
	"cmp"
	"context"
	"errors"
	"regexp"

	"terraform-provider-zvirt/client"
	logical "terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

// plainName is one that hosts take as it is.
var plainName = regexp.MustCompile(`^[0-9a-zA-Z_-]{1,15}$`)

// nameOnHosts turns physical_network into what OVN must be told. For a network with a long name, hosts have another.
func nameOnHosts(ctx context.Context, e engine, name string) (string, error) {
	if name == "" || plainName.MatchString(name) {
		return name, nil
	}
	all, err := e.Networks.List(ctx)
	named := lookup.Where(all, func(n logical.Network) bool { return n.ExternalProvider == nil && client.Value(n.Name) == name })
	switch len(named) {
	case 0:
		return name, err
	case 1:
		return cmp.Or(client.Value(named[0].VDSMName), name), nil
	}
	return name, client.Invalid("physical_network", "%q is the name of networks in %d data centers, and hosts call each otherwise. "+
		"Give the vdsm_name of the zvirt_network instead", name, len(named))
}

// readLink keeps the manifest's name for the physical network, where the link is to that.
func readLink(ctx context.Context, e engine, r *lifecycle.Read[model], m *model) error {
	written := r.Prior.PhysicalNetwork
	onHosts, err := nameOnHosts(ctx, e, written.Get())
	if _, ambiguous := errors.AsType[*client.InvalidError](err); ambiguous {
		return nil
	}
	switch {
	case onHosts == written.Get():
	case m.PhysicalNetwork.Get() == onHosts:
		m.PhysicalNetwork = written
	case m.PhysicalNetwork == written && !r.Prior.Imported.Or(true):
		m.Defects = schema.SetOf([]string{"hosts call its physical network " + onHosts})
	}
	return err
}
