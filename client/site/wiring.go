package site

import (
	"context"
	"encoding/xml"
	"fmt"
	"net"
	"slices"

	"terraform-provider-zvirt/client"
)

// HostNIC is an interface of a host, as the host has last reported it: a physical one, a bond, or that of a VLAN.
type HostNIC struct {
	Named
	Bonding *Bonding    `xml:"bonding"`
	Network *client.Ref `xml:"network"`
	// Base is the name of the interface that a VLAN is on.
	Base         string `xml:"base_interface,omitempty"`
	BootProtocol string `xml:"boot_protocol,omitempty"`
	IP           *IP    `xml:"ip"`
	IPv6Protocol string `xml:"ipv6_boot_protocol,omitempty"`
	IPv6         *IP    `xml:"ipv6"`
}

// Bonding makes an interface a bond. Its options are replaced as a whole, and its members read as ids.
type Bonding struct {
	Options []Option `xml:"options>option"`
	Members []Named  `xml:"slaves>host_nic"`
}

// IP is a host's address in a network.
type IP struct {
	Address string `xml:"address,omitempty"`
	// Netmask is a prefix length, or for IPv4 perhaps a dotted mask.
	Netmask string `xml:"netmask,omitempty"`
	Gateway string `xml:"gateway,omitempty"`
	Version string `xml:"version"`
}

// Prefix returns the address with the length of its mask.
func (ip IP) Prefix() string {
	if mask := net.ParseIP(ip.Netmask).To4(); mask != nil {
		bits, _ := net.IPMask(mask).Size()
		return fmt.Sprintf("%s/%d", ip.Address, bits)
	}
	return ip.Address + "/" + ip.Netmask
}

// Assignment is how a host gets its address of one IP version.
type Assignment struct {
	Method string `xml:"assignment_method"`
	IP     IP     `xml:"ip"`
}

// Attachment is a network as the engine wants it on a host.
type Attachment struct {
	ID      string      `xml:"id,attr,omitempty"`
	Network *client.Ref `xml:"network"`
	NIC     *Named      `xml:"host_nic"`
	// Assignments that name only one IP version reset the other.
	Assignments *Assignments `xml:"ip_address_assignments"`
	// InSync is only read. It tells whether the host has what the engine wants.
	InSync bool `xml:"in_sync,omitempty"`
}

// Assignments has one item for each IP version.
type Assignments struct {
	Items []Assignment `xml:"ip_address_assignment"`
}

// Wiring is all of a host's interfaces and networks.
type Wiring struct {
	NICs        []HostNIC
	Attachments []Attachment
}

// NIC finds an interface by its id or its name.
func (w Wiring) NIC(idOrName string) (*HostNIC, error) {
	return client.First(w.NICs, nil, func(nic HostNIC) bool { return nic.ID == idOrName || nic.Name == idOrName })
}

// NameOf returns the name of an interface.
func (w Wiring) NameOf(nicID string) string {
	nic, _ := w.NIC(nicID) // one that is gone has no name
	return client.Value(nic).Name
}

// AttachmentOf finds a network on the host.
func (w Wiring) AttachmentOf(networkID string) (*Attachment, error) {
	return client.First(w.Attachments, nil, func(a Attachment) bool { return a.Network.RefID() == networkID })
}

// On returns the networks that are on the interfaces with some names.
func (w Wiring) On(names ...string) []Attachment {
	return slices.DeleteFunc(slices.Clone(w.Attachments), func(a Attachment) bool {
		return !slices.Contains(names, w.NameOf(client.Value(a.NIC).ID))
	})
}

// Wiring reads a host's interfaces and networks afresh.
func (c Hosts) Wiring(ctx context.Context, hostID string) (w Wiring, err error) {
	if w.NICs, err = client.List[HostNIC](ctx, c, client.Path("hosts", hostID, "nics"), nil); err == nil {
		w.Attachments, err = client.List[Attachment](ctx, c, client.Path("hosts", hostID, "networkattachments"), nil)
	}
	return w, err
}

// Rewiring is one change to a host's interfaces. What it does not name stays.
type Rewiring struct {
	Attachments []Attachment `xml:"modified_network_attachments>network_attachment"`
	Removed     []client.Ref `xml:"removed_network_attachments>network_attachment"`
	// Synchronized are attachments that are put on the host anew. One that is out of sync cannot be edited without that.
	Synchronized []client.Ref `xml:"synchronized_network_attachments>network_attachment"`
	Bonds        []HostNIC    `xml:"modified_bonds>host_nic"`
	RemovedBonds []Named      `xml:"removed_bonds>host_nic"`
}

// Move adds a network that the host has to the change, with the interface that it goes to.
func (r *Rewiring) Move(a Attachment, to string) {
	r.Attachments = append(r.Attachments, Attachment{ID: a.ID, Network: a.Network, NIC: &Named{Name: to}, Assignments: a.Assignments})
	if a.ID != "" && !a.InSync {
		r.Synchronized = append(r.Synchronized, client.Ref{ID: a.ID})
	}
}

// Rewire changes a host's interfaces. The host takes the change back unless the engine still reaches it, and then saves it.
// After a lost reply, shows tells whether the change was made.
func (c Hosts) Rewire(ctx context.Context, hostID string, change Rewiring, holds client.Precondition, shows func(Wiring) bool) error {
	request := struct {
		XMLName xml.Name `xml:"action"`
		Check   bool     `xml:"check_connectivity"`
		Save    bool     `xml:"commit_on_success"`
		Rewiring
	}{Check: true, Save: true, Rewiring: change}
	return client.Act(ctx, client.Provided(c, holds), client.Path("hosts", hostID, "setupnetworks"), request,
		func(ctx context.Context) (bool, error) {
			w, err := c.Wiring(ctx, hostID)
			return err == nil && shows(w), err
		})
}
