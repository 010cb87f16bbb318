package compute

import (
	"cmp"
	"context"
	"encoding/xml"
	"slices"

	"terraform-provider-zvirt/client"
)

// Fittings is the part of the client for what a VM has in collections of its own, and takes up only at a start.
// On a running VM the engine shows a change to most of them as done, and sets no flag.
type Fittings struct{ *client.Client }

// KeepsCache implements client.Workload.
func (Fittings) KeepsCache() {}

// Watchdog is a card that acts when the guest stops answering it. A VM has at most one.
type Watchdog struct {
	XMLName xml.Name `xml:"watchdog"`
	ID      string   `xml:"id,attr,omitempty"`
	Model   string   `xml:"model"`
	Action  string   `xml:"action"`
}

// Watchdog reads a VM's watchdog, or an empty one.
func (c Fittings) Watchdog(ctx context.Context, vmID string) (Watchdog, error) {
	all, err := client.List[Watchdog](ctx, c, client.Path("vms", vmID, "watchdogs"), nil)
	return cmp.Or(all...), err
}

// SetWatchdog gives a VM a watchdog, or none for an empty one.
func (c Fittings) SetWatchdog(ctx context.Context, vmID string, want Watchdog) error {
	isSet := func(ctx context.Context) (bool, error) {
		have, err := c.Watchdog(ctx, vmID)
		return err == nil && have.Model == want.Model && have.Action == want.Action, err
	}
	switch have, err := c.Watchdog(ctx, vmID); {
	case err != nil || have.Model == want.Model && have.Action == want.Action:
		return err
	case want.Action == "":
		return client.Delete(ctx, c, client.Path("vms", vmID, "watchdogs", have.ID), nil, isSet)
	case have.ID == "":
		return client.Post(ctx, c, client.Path("vms", vmID, "watchdogs"), want, isSet)
	default:
		return client.Put(ctx, c, client.Path("vms", vmID, "watchdogs", have.ID), nil, &want, isSet)
	}
}

// The protocols of graphics consoles.
const VNC, SPICE = "vnc", "spice"

type console struct {
	XMLName  xml.Name `xml:"graphics_console"`
	ID       string   `xml:"id,attr,omitempty"`
	Protocol string   `xml:"protocol"`
}

func (c Fittings) consoles(ctx context.Context, vmID string) ([]console, error) {
	return client.List[console](ctx, c, client.Path("vms", vmID, "graphicsconsoles"), nil)
}

// Graphics lists the protocols of a VM's consoles, sorted.
func (c Fittings) Graphics(ctx context.Context, vmID string) (protocols []string, err error) {
	consoles, err := c.consoles(ctx, vmID)
	for _, each := range consoles {
		protocols = append(protocols, each.Protocol)
	}
	slices.Sort(protocols)
	return protocols, err
}

// SetGraphics gives a VM a console for each of some protocols, and no other.
func (c Fittings) SetGraphics(ctx context.Context, vmID string, protocols []string) error {
	protocols = slices.Sorted(slices.Values(protocols))
	if have, err := c.Graphics(ctx, vmID); err != nil || slices.Equal(have, protocols) {
		return err
	}
	offers := func(protocol string, want bool) client.Landed {
		return func(ctx context.Context) (bool, error) {
			have, err := c.Graphics(ctx, vmID)
			return err == nil && slices.Contains(have, protocol) == want, err
		}
	}
	if len(protocols) == 0 {
		consoles, err := c.consoles(ctx, vmID)
		for _, each := range consoles {
			if err == nil {
				err = client.Delete(ctx, c, client.Path("vms", vmID, "graphicsconsoles", each.ID), nil, offers(each.Protocol, false))
			}
		}
		return err
	}
	// SPICE needs another video card, which only the display type brings. Added as a console, it can break the VM.
	isOnlyOne := func(ctx context.Context) (bool, error) {
		have, err := c.Graphics(ctx, vmID)
		return err == nil && slices.Equal(have, protocols[:1]), err
	}
	err := client.Put(ctx, c, client.Path("vms", vmID), nil, &VM{Settings: Settings{Display: &protocols[0]}}, isOnlyOne)
	if err != nil || len(protocols) == 1 {
		return err
	}
	return client.Post(ctx, c, client.Path("vms", vmID, "graphicsconsoles"), console{Protocol: VNC}, offers(VNC, true))
}

// NUMANode is a virtual NUMA node. A VM's indexes must run from 0 without a gap.
type NUMANode struct {
	XMLName   xml.Name  `xml:"vm_numa_node"`
	ID        string    `xml:"id,attr,omitempty"`
	Index     int64     `xml:"index"`
	MemoryMiB int64     `xml:"memory"`
	CPUs      []Indexed `xml:"cpu>cores>core"`
	HostNodes []Indexed `xml:"numa_node_pins>numa_node_pin"`
	TuneMode  string    `xml:"numa_tune_mode,omitempty"`
}

// Indexed is a CPU or a node, by its number.
type Indexed struct {
	Index int64 `xml:"index"`
}

// NUMANodes lists a VM's nodes in order.
func (c Fittings) NUMANodes(ctx context.Context, vmID string) ([]NUMANode, error) {
	nodes, err := client.List[NUMANode](ctx, c, client.Path("vms", vmID, "numanodes"), nil)
	slices.SortFunc(nodes, func(a, b NUMANode) int { return cmp.Compare(a.Index, b.Index) })
	return nodes, err
}

func (c Fittings) hasNUMANode(vmID string, index int64, want bool) client.Landed {
	return func(ctx context.Context) (bool, error) {
		nodes, err := c.NUMANodes(ctx, vmID)
		return err == nil && index < int64(len(nodes)) == want, err
	}
}

// AddNUMANode adds a node after the last.
func (c Fittings) AddNUMANode(ctx context.Context, vmID string, node NUMANode) error {
	return client.Post(ctx, c, client.Path("vms", vmID, "numanodes"), node, c.hasNUMANode(vmID, node.Index, true))
}

// RemoveNUMANode removes the last node.
func (c Fittings) RemoveNUMANode(ctx context.Context, vmID string, node NUMANode) error {
	return client.Delete(ctx, c, client.Path("vms", vmID, "numanodes", node.ID), nil, c.hasNUMANode(vmID, node.Index, false))
}

// HostDevice is a device of a host that is passed to a VM.
type HostDevice struct {
	XMLName xml.Name `xml:"host_device"`
	ID      string   `xml:"id,attr,omitempty"`
	Name    string   `xml:"name"`
	// Placeholder marks a device that the engine has added, since it shares an IOMMU group with one that was asked for.
	Placeholder bool `xml:"placeholder,omitempty"`
}

// HostDevices lists the devices that a VM was given, by name.
func (c Fittings) HostDevices(ctx context.Context, vmID string) ([]HostDevice, error) {
	devices, err := client.List[HostDevice](ctx, c, client.Path("vms", vmID, "hostdevices"), nil)
	devices = slices.DeleteFunc(devices, func(device HostDevice) bool { return device.Placeholder })
	slices.SortFunc(devices, func(a, b HostDevice) int { return cmp.Compare(a.Name, b.Name) })
	return slices.Compact(devices), err // each comes once for each placement host
}

func (c Fittings) hasHostDevice(vmID, name string, want bool) client.Landed {
	return func(ctx context.Context) (bool, error) {
		devices, err := c.HostDevices(ctx, vmID)
		return err == nil && slices.ContainsFunc(devices, func(device HostDevice) bool { return device.Name == name }) == want, err
	}
}

// AddHostDevice gives a stopped VM a device of its one placement host. The engine drops them all when that host changes.
func (c Fittings) AddHostDevice(ctx context.Context, vmID, name string) error {
	return client.Post(ctx, c, client.Path("vms", vmID, "hostdevices"), HostDevice{Name: name}, c.hasHostDevice(vmID, name, true))
}

// RemoveHostDevice takes a device from a stopped VM.
func (c Fittings) RemoveHostDevice(ctx context.Context, vmID string, device HostDevice) error {
	return client.Delete(ctx, c, client.Path("vms", vmID, "hostdevices", device.ID), nil, c.hasHostDevice(vmID, device.Name, false))
}
