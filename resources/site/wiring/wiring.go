// Package wiring is what zvirt_host_network and zvirt_host_bond share: a host's interfaces, changed by one resource at a time.
package wiring

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/resources/site/host"
	"terraform-provider-zvirt/schema"
)

// Engine is the parts of the client that both use.
type Engine struct {
	*lifecycle.Run
	Hosts       site.Hosts
	Networks    network.Networks
	Maintenance host.Maintenance
}

// Host is a host with its interfaces, and the networks of its cluster.
type Host struct {
	*site.HostSettings
	site.Wiring
	Networks []network.Network
}

// Look reads a host afresh.
func (e Engine) Look(ctx context.Context, id string) (h Host, err error) {
	if h.HostSettings, err = e.Hosts.Settings(ctx, id); err != nil {
		return h, err
	}
	if h.Wiring, err = e.Hosts.Wiring(ctx, id); err != nil {
		return h, err
	}
	h.Networks, err = e.Networks.InCluster(ctx, h.Cluster.RefID())
	return h, err
}

// Alone calls change with a host that no other resource of this run changes meanwhile.
func (e Engine) Alone(ctx context.Context, id string, change func(Host) error) error {
	unlock, err := client.Lock[site.Host](ctx, e.Hosts, id)
	if err != nil {
		return err
	}
	defer unlock()
	h, err := e.Look(ctx, id)
	if err != nil {
		return lifecycle.While("reading the host", err)
	}
	return change(h)
}

// Label names the host in a message.
func (h Host) Label() string { return fmt.Sprintf("host %q", client.Value(h.Name)) }

// Network returns a network as the host's cluster has it. One that the cluster lacks has no ID.
func (h Host) Network(id string) network.Network {
	found, _ := client.First(h.Networks, nil, func(n network.Network) bool { return n.ID == id })
	return client.Value(found)
}

// Interfaces names the interfaces that a network or a bond could be put on.
func (h Host) Interfaces() string {
	var names []string
	for _, nic := range h.NICs {
		if nic.Base == "" {
			names = append(names, nic.Name)
		}
	}
	slices.Sort(names)
	return schema.Join(names)
}

// InterfaceName is the rule for the name of an interface.
var InterfaceName = schema.Matches(`[^\s/]{1,15}`, "must be the name of an interface, such as eth1 or bond0")

// Part is something that each host may have, for a listing.
type Part func(Host) []lookup.Candidate

// Listing returns the list resource of a kind whose identity starts with its host's id.
func Listing(resource lifecycle.Kind, plural, doc string, parts Part) *lifecycle.Listing[named.Filter, Engine] {
	return named.Listing(resource, plural, doc, func(ctx context.Context, e Engine) ([]lookup.Candidate, error) {
		hosts, err := e.Hosts.List(ctx)
		if err != nil {
			return nil, err
		}
		return named.Parts(lookup.Candidates(hosts, host.Candidate), func(parent lookup.Candidate) ([]lookup.Candidate, error) {
			h, err := e.Look(ctx, parent.ID)
			return parts(h), err
		})
	})
}

// Refuse reports what stands in the way of a plan, which another resource of the same apply may still put right.
func Refuse(d *schema.Diagnostics, summary string, err error) {
	if invalid, ok := errors.AsType[*client.InvalidError](err); ok {
		d.Obstaclef(schema.MayClear, &schema.Attribute{Name: invalid.Field}, summary, "%s", lifecycle.Sentence(invalid))
	}
}
