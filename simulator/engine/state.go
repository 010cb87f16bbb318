package engine

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/core/rest"
	"terraform-provider-zvirt/simulator/wire"
)

// State describes each object, one line per field, under its path below the
// API ("/vms/ID", "/vms/ID/nics/ID"). It leaves out what only reflects other
// objects or the past: the load of hosts and domains, events, jobs and ended transfers.
type State map[string]string

// State returns a copy of everything that a client can change.
func (e *Engine) State() State {
	defer e.Lock()()
	c, state := e.InternalCall(), State{}
	c.AllContent = true
	describe(c, state, e.store.DataCenters.All())
	describe(c, state, e.store.Disks.All())
	describe(c, state, e.store.DiskProfiles.All())
	describe(c, state, e.store.MACPools.All())
	describe(c, state, e.store.QoSs.All())
	describe(c, state, e.store.Networks.All())
	describe(c, state, e.store.VNICProfiles.All())
	describe(c, state, e.store.Tags.All())
	describe(c, state, e.store.AffinityGroups.All())
	describe(c, state, e.store.Pools.All())
	describe(c, state, e.store.CPUProfiles.All())
	describe(c, state, e.store.Labels.All())
	for _, l := range e.store.Labels {
		for _, id := range model.IDsOf(l.Hosts) {
			state["/"+l.Path()] += "\nhost " + id
		}
	}
	describe(c, state, e.store.Principals.All())
	describe(c, state, e.store.Roles.All())
	for _, r := range e.store.Roles {
		for _, permit := range slices.Sorted(slices.Values(r.Permits)) {
			state["/"+r.Path()] += "\npermit " + string(permit)
		}
	}
	describe(c, state, e.store.Transfers.Where(func(t *model.Transfer) bool { return !t.Ended() }))
	for _, grants := range e.store.Grants {
		describe(c, state, grants)
		for _, grant := range grants { // the API names only some kinds of target
			state["/"+grant.Path()] += "\ntarget " + grant.Target.Base().ID
		}
	}
	for _, h := range e.store.Hosts {
		e.describeHost(c, state, h)
	}
	for _, cl := range e.store.Clusters {
		describe(c, state, []*model.Cluster{cl})
		describe(c, state, cl.Networks)
	}
	for _, d := range e.store.StorageDomains {
		state.put(&d.Object, d.Render(c.Caller).Set("status", d.Status).Remove("available", "committed", "used"))
	}
	for _, q := range e.store.Quotas {
		describe(c, state, []*model.Quota{q})
		describe(c, state, q.ClusterLimits)
		describe(c, state, q.StorageLimits)
	}
	for _, t := range e.store.Templates {
		describe(c, state, []*model.Template{t})
		describe(c, state, t.NICs)
		describe(c, state, t.Attachments)
	}
	for _, v := range e.store.VMs {
		e.describeVM(c, state, v)
	}
	return state
}

func (e *Engine) describeHost(c *rest.Call, state State, h *model.Host) {
	element := h.Render(c.Caller).Remove("max_scheduling_memory", "summary").Set("unsaved", fmt.Sprint(h.Unsaved))
	for _, agent := range h.Agents { // their ids do not last
		element.Add(wire.New("agent").Fill(agent))
	}
	for _, a := range h.Unmanaged {
		element.Add(wire.New("unmanaged_network").Set("name", a.Network.Name))
	}
	state.put(&h.Object, element)
	describe(c, state, h.Networks)
	describe(c, state, pick.All(h.NICs, func(n *model.HostNIC) bool { return n.Members != nil }))
}

// Volumes maps each place on the storage servers that holds a domain, a path or a LUN, to the domain's id.
// The engine need not know of them.
func (e *Engine) Volumes() map[string]string {
	defer e.Lock()()
	places := map[string]string{}
	for _, v := range e.store.Volumes {
		for _, lun := range v.LUNs {
			places[lun.ID] = v.DomainID
		}
		if v.Root != "" {
			places[v.Root] = v.DomainID
		}
	}
	return places
}

func (e *Engine) describeVM(c *rest.Call, state State, v *model.VM) {
	element := v.Render(c.Caller).Set("cdrom", v.Config.CDROM).Set("current_cdrom", v.Run.CDROM).
		Set("tags", strings.Join(e.vmView(v).Tags, " ")).Set("labels", strings.Join(model.IDsOf(e.store.LabelsOf(v)), " "))
	if v.Config.Initialization != nil {
		element.Set("initialization/root_password", v.Config.Initialization.Password)
	}
	if v.Payload != nil {
		element.At("payload").Fill(v.Payload)
	}
	if v.Next != nil {
		element.Add(wire.New("next_run").Fill(v.Next))
	}
	state.put(&v.Object, element.Remove("initialization/configuration"))
	describe(c, state, v.NICs)
	for _, n := range v.NICs {
		describe(c, state, n.Parameters)
	}
	describe(c, state, v.Attachments)
	describe(c, state, v.Consoles())
	describe(c, state, v.Watchdogs)
	describe(c, state, v.NUMANodes)
	describe(c, state, v.HostDevices)
	// The id of the active snapshot only tells that others have come and gone.
	describe(c, state, pick.All(v.Snapshots, func(s *model.Snapshot) bool { return s.Type != "active" || s.Status != model.Ready }))
}

func describe[T model.Member](c *rest.Call, state State, items []T) {
	for _, item := range items {
		// These parts change with other objects, or with time.
		e := item.Render(c.Caller).Remove("synced", "logical_name", "usage", "memory_usage", "vcpu_usage")
		switch e.Name {
		case "disk":
			e.Remove("vms")
		case "snapshot":
			e.Remove("vm")
		}
		state.put(item.Base(), e)
	}
}

func (s State) put(o *model.Object, e *wire.Element) { s["/"+o.Path()] = strings.Join(e.Lines(), "\n") }

// SDNCopies maps the path of each external network to its id in the SDN, which the API does not show.
func (e *Engine) SDNCopies() map[string]string {
	defer e.Lock()()
	copies := map[string]string{}
	for _, n := range e.store.Networks.All() {
		if n.ExternalID != "" {
			copies["/"+n.Path()] = n.ExternalID
		}
	}
	return copies
}
