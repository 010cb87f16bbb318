package vm

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// fittings are the attributes that the engine keeps in collections of their own, and cannot stage.
// Each costs a request, so it is read only where it is managed.
var fittings = declared.Changing(whileOff).Without(attr.InstanceTypeID)

// Watchdog is the watchdog attribute. Outside a state, a known one of nulls stands for none.
type Watchdog struct{ Model, Action schema.String }

var watchdogSchema = schema.Declare("", func(w *Watchdog) schema.Fields {
	return schema.Fields{
		schema.Attr(&w.Action, "action", "What happens to the VM.", schema.OneOf(none, "reset", "poweroff", "pause", "dump"),
			schema.Required),
		schema.Attr(&w.Model, "model", "The card. `diag288` is for s390x.", schema.OneOf("i6300esb", "diag288"),
			schema.Default("i6300esb")),
	}
})

// NUMANode is an element of numa_nodes.
type NUMANode struct {
	CPUs, HostNodes schema.Set[int64]
	Memory          schema.Int
	TuneMode        schema.String
}

const preferredTuning = "preferred"

var numaNodeSchema = schema.Declare("", func(n *NUMANode) schema.Fields {
	return schema.Fields{
		schema.Attr(&n.CPUs, "cpus", "The node's vCPUs, numbered from 0.", schema.Required, schema.Between(0, maxCPUs-1)),
		schema.Attr(&n.Memory, "memory", "The node's memory in bytes.", schema.Required, memorySize),
		schema.Attr(&n.HostNodes, "host_nodes", "The host's NUMA nodes that it is pinned to. Needs `placement_policy_host_ids`.",
			schema.Empty, schema.Between(0, 1023)),
		schema.Attr(&n.TuneMode, "tune_mode", "How strictly its memory is kept to those.",
			schema.OneOf("strict", "interleave", preferredTuning), schema.Default("interleave")),
	}
})

func numaNodeOf(node compute.NUMANode) NUMANode {
	indexes := func(items []compute.Indexed) schema.Set[int64] {
		var all []int64
		for _, item := range items {
			all = append(all, item.Index)
		}
		slices.Sort(all)
		return schema.SetOf(all)
	}
	return NUMANode{indexes(node.CPUs), indexes(node.HostNodes), schema.Known(node.MemoryMiB * format.MiB), schema.Known(node.TuneMode)}
}

func (n NUMANode) toEngine(index int) compute.NUMANode {
	indexed := func(indexes schema.Set[int64]) (items []compute.Indexed) {
		for _, each := range indexes.Items() {
			items = append(items, compute.Indexed{Index: each})
		}
		return items
	}
	return compute.NUMANode{
		Index: int64(index), MemoryMiB: n.Memory.Get() / format.MiB, CPUs: indexed(n.CPUs), HostNodes: indexed(n.HostNodes),
		TuneMode: n.TuneMode.Get(),
	}
}

// readFittings returns some of a VM's fittings. It leaves out those that this user may not read.
func readFittings(ctx context.Context, e engine, vmID string, wanted schema.Fields) (m Model, err error) {
	for _, fitting := range wanted {
		found, err := readFitting(ctx, e, vmID, fitting)
		if err == nil {
			declared.Copy(&m, found, fitting)
		} else if !client.IsDenied(err) {
			return m, lifecycle.While("reading its "+fitting.Name, err)
		}
	}
	return m, nil
}

func readFitting(ctx context.Context, e engine, vmID string, fitting schema.Field) (m Model, err error) {
	switch is := schema.FieldsOf(fitting).Has; {
	case is(attr.Watchdog):
		found, err := e.Fittings.Watchdog(ctx, vmID)
		return Model{Watchdog: schema.Known(Watchdog{schema.NonZero(found.Model), schema.NonZero(found.Action)})}, err
	case is(attr.Graphics):
		protocols, err := e.Fittings.Graphics(ctx, vmID)
		return Model{Graphics: schema.SetOf(protocols)}, err
	case is(attr.HostDevices):
		devices, err := e.Fittings.HostDevices(ctx, vmID)
		return Model{HostDevices: schema.SetOf(deviceNames(devices))}, err
	default:
		found, err := e.Fittings.NUMANodes(ctx, vmID)
		var nodes []NUMANode
		for _, node := range found {
			nodes = append(nodes, numaNodeOf(node))
		}
		return Model{NUMANodes: schema.ListOf(nodes)}, err
	}
}

func deviceNames(devices []compute.HostDevice) (names []string) {
	for _, device := range devices {
		names = append(names, device.Name)
	}
	return names
}

// withFittings adds some fittings to the views. The display type tells the usual consoles for free.
func (v *views) withFittings(ctx context.Context, e engine, wanted schema.Fields) error {
	if v.running.PinningPolicy.Get() == resizingPinning { // the engine's own nodes come and go with each run
		wanted = wanted.Without(attr.NUMANodes)
	}
	found, err := readFittings(ctx, e, v.vm.ID, wanted)
	if display := client.Value(v.vm.Display); found.Graphics.IsNull() && display != compute.SPICE {
		found.Graphics = schema.SetOf(without([]string{display}, ""))
	}
	v.running, v.next = declared.Overlay(v.running, found), declared.Overlay(v.next, found)
	return err
}

// observeFittings turns the fittings of m into those of a state. What was not read keeps its prior value.
func observeFittings(m *Model, prior Model, managed schema.Fields) {
	declared.Copy(m, prior, fittings.Without(declared.NotNull(*m).Only(managed)))
	if m.Watchdog == schema.Known(Watchdog{}) {
		m.Watchdog = schema.Value[Watchdog]{}
	}
}

// askedFittings returns the fittings that a change must look at. The engine drops the host devices when the hosts change.
func askedFittings(c *lifecycle.Change[Model]) schema.Fields {
	asked := fittings.Only(c.Changes())
	if c.Changed(attr.HostIDs, attr.ClusterID) && len(c.Planned.HostDevices.Get()) > 0 {
		return asked.With(attr.HostDevices)
	}
	return asked
}

// fittingsGoal returns what those are to be.
func fittingsGoal(c *lifecycle.Change[Model]) Model {
	goal := declared.Target(c.Prior, c.Planned)
	if c.Planned.Graphics.IsNull() {
		goal.Graphics = schema.SetOf([]string{compute.VNC})
	}
	if c.Planned.Watchdog.IsNull() {
		goal.Watchdog = schema.Known(Watchdog{})
	}
	return declared.Pick(goal, askedFittings(c))
}

// fittingChanges takes a fitting that was never seen to be as on most VMs. An apply that finds otherwise asks for a new plan.
func fittingChanges(c *lifecycle.Change[Model], running Model) (all changes) {
	usual := Model{Watchdog: schema.Known(Watchdog{}), NUMANodes: schema.ListOf[NUMANode](nil), HostDevices: schema.SetOf[string](nil)}
	unmet := declared.Changed(declared.Overlay(usual, running), fittingsGoal(c))
	for _, fitting := range askedFittings(c) {
		timing, edited := alreadyMet, c.Changed(fitting)
		if unmet.Has(fitting) && edited {
			timing = onlyWhileOff
		}
		all = append(all, change{fitting, releaseFittings, timing, edited, true}, change{fitting, addFittings, timing, edited, true})
	}
	return all
}
