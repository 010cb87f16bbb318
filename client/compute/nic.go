package compute

import (
	"context"
	"encoding/xml"
	"net/netip"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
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
	// Synced is read-only. It is false while the running NIC has older settings than its profile or network.
	Synced *bool `xml:"synced"`
	// Profile is cleared by an empty Ref.
	Profile  *client.Ref                        `xml:"vnic_profile"`
	Reported *client.Collection[ReportedDevice] `xml:"reported_devices"`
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
			if ip, err := netip.ParseAddr(text); err == nil && ip.IsGlobalUnicast() && strings.EqualFold(device.MAC, client.Value(n.MAC)) {
				addresses = append(addresses, ip)
			}
		}
	}
	slices.SortFunc(addresses, netip.Addr.Compare)
	return slices.Compact(addresses)
}

// NICs is the part of the client for the NICs of VMs.
type NICs struct{ *client.Client }

// KeepsCache implements client.Workload.
func (NICs) KeepsCache() {}

// List lists a VM's NICs, with what the guest reports.
func (c NICs) List(ctx context.Context, vmID string) ([]NIC, error) {
	nics, err := client.List[NIC](ctx, c, client.Path("vms", vmID, "nics"), nil)
	if err != nil || len(nics) == 0 {
		return nil, err
	}
	reported, err := client.Get[client.Collection[ReportedDevice]](ctx, c, client.Path("vms", vmID, "reporteddevices"), nil)
	for i := range nics {
		nics[i].Reported = reported
	}
	return nics, err
}

// Add adds a NIC, and hot-plugs it into a VM that is up.
func (c NICs) Add(ctx context.Context, vmID string, nic NIC) (*NIC, error) {
	return client.Create(ctx, c, client.Path("vms", vmID, "nics"), nil, &nic, func(ctx context.Context) (*NIC, error) {
		nics, err := client.List[NIC](ctx, c, client.Path("vms", vmID, "nics"), nil)
		return client.First(nics, err, func(found NIC) bool { return client.Value(found.Name) == client.Value(nic.Name) })
	})
}

// Update changes a NIC. On a running VM, its model, its MAC and an SDN link change only while it is unplugged.
func (c NICs) Update(ctx context.Context, vmID, id string, change NIC) error {
	nic := client.Path("vms", vmID, "nics", id)
	if err := client.Update(ctx, c, nic, nil, &change); err != nil {
		return err
	}
	return c.Confirm(ctx, client.Showing(c, nic, nil, &change))
}

// Remove removes a NIC, which on a running VM must be unplugged.
func (c NICs) Remove(ctx context.Context, vmID, id string) error {
	return client.Remove(ctx, c, client.Path("vms", vmID, "nics", id))
}
