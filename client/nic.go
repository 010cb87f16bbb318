package client

import (
	"context"
	"encoding/xml"
	"net/netip"
	"slices"
	"strings"
)

// NIC is a VM's network interface.
type NIC struct {
	XMLName   xml.Name `xml:"nic"`
	ID        string   `xml:"id,attr,omitempty"`
	Name      *string  `xml:"name"`
	Interface *string  `xml:"interface"`
	MAC       *string  `xml:"mac>address"`
	Linked    *bool    `xml:"linked"`
	Plugged   *bool    `xml:"plugged"`
	// Profile is cleared by an empty Ref.
	Profile  *Ref                        `xml:"vnic_profile"`
	Reported *Collection[ReportedDevice] `xml:"reported_devices"`
}

// ReportedDevice is an interface as the guest agent sees it.
type ReportedDevice struct {
	MAC       string   `xml:"mac>address"`
	Addresses []string `xml:"ips>ip>address"`
}

// Addresses returns what the guest reports for this NIC: sorted, IPv4 first,
// without link-local addresses and those of the guest's other devices.
func (n NIC) Addresses() []netip.Addr {
	var addresses []netip.Addr
	for _, device := range n.Reported.All() {
		for _, text := range device.Addresses {
			if ip, err := netip.ParseAddr(text); err == nil && ip.IsGlobalUnicast() && strings.EqualFold(device.MAC, Value(n.MAC)) {
				addresses = append(addresses, ip)
			}
		}
	}
	slices.SortFunc(addresses, netip.Addr.Compare)
	return slices.Compact(addresses)
}

// NICs lists a VM's NICs, with what the guest reports.
func (c *Client) NICs(ctx context.Context, vmID string) ([]NIC, error) {
	nics, err := list[NIC](ctx, c, path("vms", vmID, "nics"), nil)
	if err != nil || len(nics) == 0 {
		return nil, err
	}
	reported, err := get[Collection[ReportedDevice]](ctx, c, path("vms", vmID, "reporteddevices"), nil)
	for i := range nics {
		nics[i].Reported = reported
	}
	return nics, err
}

// AddNIC adds a NIC, and hot-plugs it into a VM that is up.
func (c *Client) AddNIC(ctx context.Context, vmID string, nic NIC) (*NIC, error) {
	return create(ctx, c, path("vms", vmID, "nics"), nil, &nic, func(ctx context.Context) (*NIC, error) {
		nics, err := list[NIC](ctx, c, path("vms", vmID, "nics"), nil)
		return first(nics, err, func(found NIC) bool { return Value(found.Name) == Value(nic.Name) })
	})
}

// UpdateNIC changes a NIC. On a running VM, its model, its MAC and an SDN link change only while it is unplugged.
func (c *Client) UpdateNIC(ctx context.Context, vmID, id string, change NIC) error {
	nic := path("vms", vmID, "nics", id)
	if err := update(ctx, c, nic, nil, &change); err != nil {
		return err
	}
	return c.confirm(ctx, showing(c, nic, nil, &change))
}

// RemoveNIC removes a NIC, which on a running VM must be unplugged.
func (c *Client) RemoveNIC(ctx context.Context, vmID, id string) error {
	return c.remove(ctx, path("vms", vmID, "nics", id), nil)
}
