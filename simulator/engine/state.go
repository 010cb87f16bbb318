package engine

import (
	"strings"

	"terraform-provider-zvirt/simulator/wire"
)

// State describes each object, one line per field, under its path below the
// API ("/vms/ID", "/vms/ID/nics/ID"). It leaves out what only reflects other
// objects or the past: the load of hosts and domains, events, jobs and ended transfers.
type State map[string]string

// State returns a copy of everything that a client can change.
func (e *Engine) State() State {
	defer e.lock()()
	c, state := e.internalCall(), State{}
	c.body = wire.New("") // for all content
	describe(c, state, e.dataCenters.all())
	describe(c, state, e.disks.all())
	describe(c, state, e.diskProfiles.all())
	describe(c, state, e.qoss.all())
	describe(c, state, e.networks.all())
	describe(c, state, e.vnicProfiles.all())
	describe(c, state, e.tags.all())
	describe(c, state, e.affinityGroups.all())
	describe(c, state, e.principals.all())
	describe(c, state, e.roles.all())
	describe(c, state, e.transfers.where(func(t *transfer) bool { return !t.ended() }))
	for _, grants := range e.grants {
		describe(c, state, grants)
		for _, grant := range grants { // the API names only some kinds of target
			state["/"+grant.path()] += "\ntarget " + grant.target.base().id
		}
	}
	for _, h := range e.hosts {
		describe(c, state, h.networks)
	}
	for _, cl := range e.clusters {
		describe(c, state, cl.networks)
	}
	for _, q := range e.quotas {
		describe(c, state, []*quota{q})
		describe(c, state, q.clusterLimits)
		describe(c, state, q.storageLimits)
	}
	for _, t := range e.templates {
		describe(c, state, []*template{t})
		describe(c, state, t.nics)
		describe(c, state, t.attachments)
	}
	for _, v := range e.vms {
		c.describeVM(state, v)
	}
	return state
}

func (c *call) describeVM(state State, v *vm) {
	e := v.render(c).Set("cdrom", v.config.CDROM).Set("current_cdrom", v.run.cdrom).Set("tags", strings.Join(c.view(v).Tags, " "))
	if v.config.Initialization != nil {
		e.Set("initialization/root_password", v.config.Initialization.Password)
	}
	if v.payload != nil {
		e.At("payload").Fill(v.payload)
	}
	if v.next != nil {
		e.Add(wire.New("next_run").Fill(v.next))
	}
	state.put(&v.object, e.Remove("initialization/configuration"))
	describe(c, state, v.nics)
	describe(c, state, v.attachments)
	// The id of the active snapshot only tells that others have come and gone.
	describe(c, state, filter(v.snapshots, func(s *snapshot) bool { return s.Type != "active" || s.Status != ready }))
}

func describe[T member](c *call, state State, items []T) {
	for _, item := range items {
		// These parts change with other objects, or with time.
		e := item.render(c).Remove("synced", "logical_name", "usage", "memory_usage", "vcpu_usage")
		switch e.Name {
		case "disk":
			e.Remove("vms")
		case "snapshot":
			e.Remove("vm")
		}
		state.put(item.base(), e)
	}
}

func (s State) put(o *object, e *wire.Element) { s["/"+o.path()] = strings.Join(e.Lines(), "\n") }
