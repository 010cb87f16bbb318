package model

import (
	"encoding/hex"

	"terraform-provider-zvirt/simulator/wire"
)

// Fittings are what a VM has in small collections of its own. The engine shows a change to them at once, also while it runs.
type Fittings struct {
	Watchdogs   []*Watchdog
	NUMANodes   []*NUMANode
	HostDevices []*HostDevice
}

type Watchdog struct {
	Object
	Action string `api:"action" enum:"none reset poweroff pause dump"`
	Model  string `api:"model" enum:"i6300esb diag288"`
}

func (w *Watchdog) Render(*Caller) *wire.Element {
	return w.Ref("watchdog").Fill(w).Remove("description", "comment")
}

// Indexed is a CPU or a NUMA node, by its number.
type Indexed struct {
	Index int64 `api:"index"`
}

// NUMANode is a VM's, or a host's.
type NUMANode struct {
	Object
	kind      string
	CPUs      []Indexed `api:"cpu/cores/core"`
	Index     int64     `api:"index"`
	MemoryMiB int64     `api:"memory"`
	HostNodes []Indexed `api:"numa_node_pins/numa_node_pin,omitempty"`
	TuneMode  string    `api:"numa_tune_mode,omitempty" enum:"strict interleave preferred"`
}

func NewNUMANode(v *VM) *NUMANode {
	return &NUMANode{Object: NewObject(v.Path()+"/numanodes", "", ""), kind: "vm_numa_node", TuneMode: "interleave"}
}

func (n *NUMANode) Render(*Caller) *wire.Element {
	return n.Ref(n.kind).Fill(n).Remove("description", "comment")
}

// HostNUMANodes is how many a host has. Its CPUs are split evenly among them.
const HostNUMANodes = 2

func (h *Host) NUMANodes() (nodes []*NUMANode) {
	for index := range int64(HostNUMANodes) {
		node := &NUMANode{Object: NewObject(h.Path()+"/numanodes", "", ""), kind: "host_numa_node", Index: index}
		node.MemoryMiB = hostMemory / HostNUMANodes / MiB
		for cpu := range int64(HostCPUs / HostNUMANodes) {
			node.CPUs = append(node.CPUs, Indexed{index*HostCPUs/HostNUMANodes + cpu})
		}
		nodes = append(nodes, node)
	}
	return nodes
}

// HostDevice is a device of a host, or its use by a VM.
type HostDevice struct{ Object }

// NewHostDevice gives it the id that the engine derives from its name.
func NewHostDevice(collection, name string) *HostDevice {
	return &HostDevice{NewObject(collection, hex.EncodeToString([]byte(name)), name)}
}

func (d *HostDevice) Render(*Caller) *wire.Element { return d.Ref("host_device").Set("name", d.Name) }

// Devices are the same on every host.
func (h *Host) Devices() (devices []*HostDevice) {
	for _, name := range []string{"pci_0000_03_00_0", "pci_0000_04_00_0", "usb_1_1", "usb_1_2"} {
		devices = append(devices, NewHostDevice(h.Path()+"/devices", name))
	}
	return devices
}

// Console is a graphics console. Its name is its protocol.
type Console struct{ Object }

func (c *Console) Render(*Caller) *wire.Element {
	return c.Ref("graphics_console").Set("protocol", c.Name)
}

func (v *VM) Consoles() (consoles []*Console) {
	for _, protocol := range []string{"spice", "vnc"} {
		if v.Config.DisplayType == protocol || protocol == "vnc" && v.Config.AlsoVNC {
			consoles = append(consoles, &Console{NewObject(v.Path()+"/graphicsconsoles", hex.EncodeToString([]byte(protocol)), protocol)})
		}
	}
	return consoles
}
