package site

import (
	"context"
	"encoding/xml"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
)

// The statuses of a host that the provider acts on.
const (
	HostUp             = "up"
	HostMaintenance    = "maintenance"
	HostPreparing      = "preparing_for_maintenance"
	HostNonOperational = "non_operational"
)

// HostSettings is what can be set on a host.
type HostSettings struct {
	XMLName  xml.Name    `xml:"host"`
	ID       string      `xml:"id,attr,omitempty"`
	Name     *string     `xml:"name"`
	Comment  *string     `xml:"comment"`
	Address  *string     `xml:"address"`
	Cluster  *client.Ref `xml:"cluster"`
	Password *string     `xml:"root_password"`
	SSH      *SSH        `xml:"ssh"`
	SPM      *SPM        `xml:"spm"`
	Fencing  *Switch     `xml:"power_management"`
	// Status and StatusDetail are only read.
	Status       string `xml:"status,omitempty"`
	StatusDetail string `xml:"status_detail,omitempty"`
}

// SSH is how the engine signs in to a host to install it.
type SSH struct {
	Method string `xml:"authentication_method,omitempty"`
	Port   int64  `xml:"port,omitempty"`
}

// SPM is how readily a host becomes the one that manages its data center's storage.
type SPM struct {
	Priority int64 `xml:"priority"`
}

// LacksNetwork reports whether the host is out of service for want of a required network.
func (h HostSettings) LacksNetwork() bool {
	return h.Status == HostNonOperational && h.StatusDetail == "network_unreachable"
}

// Settings reads a host afresh.
func (c Hosts) Settings(ctx context.Context, id string) (*HostSettings, error) {
	return client.Get[HostSettings](ctx, c, client.Path("hosts", id), nil)
}

// At finds the host with an address, in any cluster. The engine would take one machine into two.
func (c Hosts) At(ctx context.Context, address string) (*HostSettings, error) {
	all, err := client.List[HostSettings](ctx, c, "/hosts", nil)
	return client.First(all, err, func(h HostSettings) bool { return strings.EqualFold(client.Value(h.Address), address) })
}

// Create returns the id of a new host, whose installation has only begun.
func (c Hosts) Create(ctx context.Context, settings HostSettings) (string, error) {
	made, err := client.Create(ctx, c, "/hosts", nil, &settings, func(ctx context.Context) (*HostSettings, error) {
		return c.At(ctx, client.Value(settings.Address))
	})
	return client.Value(made).ID, err
}

// Update changes a host, and gives its fence agents new ids. A new cluster needs maintenance.
func (c Hosts) Update(ctx context.Context, id string, change HostSettings) error {
	return client.Update(ctx, c, client.Path("hosts", id), nil, &change)
}

// Delete takes a host in maintenance out of the engine.
func (c Hosts) Delete(ctx context.Context, id string) error {
	return client.Remove(ctx, c, client.Path("hosts", id))
}

// Settled waits until a host is in a status that does not end by itself.
func (c Hosts) Settled(ctx context.Context, id string) (host *HostSettings, err error) {
	lasting := []string{HostUp, HostMaintenance, HostNonOperational, "install_failed", "error"}
	err = c.Wait(ctx, "the host to come up", func() (bool, error) {
		host, err = c.Settings(ctx, id)
		return err == nil && slices.Contains(lasting, host.Status), err
	})
	return host, err
}

// Deactivate puts a host into maintenance, and waits while its VMs migrate. A failure can leave it HostPreparing.
func (c Hosts) Deactivate(ctx context.Context, id, reason string) error {
	deactivate := func() error {
		return client.Act(ctx, c, client.Path("hosts", id, "deactivate"), client.Action{Reason: reason},
			func(ctx context.Context) (bool, error) {
				host, err := c.Settings(ctx, id)
				return err == nil && (host.Status == HostMaintenance || host.Status == HostPreparing), err
			})
	}
	if err := deactivate(); err != nil {
		return err
	}
	return c.Wait(ctx, "the host's VMs to migrate", func() (bool, error) {
		switch host, err := c.Settings(ctx, id); {
		case err != nil:
			return false, err
		case host.Status == HostUp:
			return false, c.Explain(ctx, client.ErrNoEffect)
		case host.Status == HostNonOperational: // a check that was under way has overwritten the status
			return false, deactivate()
		default:
			return host.Status == HostMaintenance, nil
		}
	})
}

// Activate puts a host back into service, and returns it as it has settled.
func (c Hosts) Activate(ctx context.Context, id string) (*HostSettings, error) {
	err := client.Act(ctx, c, client.Path("hosts", id, "activate"), client.Action{}, func(ctx context.Context) (bool, error) {
		host, err := c.Settings(ctx, id)
		return err == nil && !slices.Contains([]string{HostMaintenance, HostPreparing, HostNonOperational}, host.Status), err
	})
	if err != nil {
		return nil, err
	}
	return c.Settled(ctx, id)
}
