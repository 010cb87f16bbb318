package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

func (e *Engine) hostsOf(cl *cluster) []*host {
	return e.hosts.where(func(h *host) bool { return h.cluster == cl })
}

func (v *vm) moveTo(h *host) {
	if v.run.host != nil {
		delete(v.run.host.vms, v.id)
	}
	if v.run.host = h; h != nil {
		h.vms.add(v)
	}
}

// schedule picks the best of the candidates that can run v.
func (e *Engine) schedule(v *vm, candidates []*host) (*host, error) {
	var fitting []*host
	var reasons strings.Builder
	for _, h := range candidates {
		if name := e.rejectingFilter(v, h); name != "" {
			fmt.Fprintf(&reasons, ", The host %s did not satisfy internal filter %s.", h.Name, name)
		} else {
			fitting = append(fitting, h)
		}
	}
	if fitting == nil {
		return nil, conflict("~ There is no host that satisfies current scheduling constraints. See below for details:%s", reasons.String())
	}
	return slices.MinFunc(fitting, func(a, b *host) int {
		return cmp.Or(e.penalty(v, a)-e.penalty(v, b), len(a.vms)-len(b.vms))
	}), nil
}

func (e *Engine) rejectingFilter(v *vm, h *host) string {
	switch {
	case !v.config.allowsHost(h):
		return "PinToHost"
	case v.config.Sockets*v.config.Cores > hostCPUs:
		return "CPU"
	case v.config.Memory > h.freeMemory():
		return "Memory"
	case h.missingNetworks(v.nics...) != nil:
		return "Network because network(s) " + strings.Join(h.missingNetworks(v.nics...), ", ") + " are missing"
	case e.breaksAffinity(v, h, true):
		return "VmAffinityGroups"
	}
	return ""
}

// penalty counts the preferences that running v on h goes against.
func (e *Engine) penalty(v *vm, h *host) (n int) {
	if !slices.Contains(v.config.HostIDs, h.id) {
		n++
	}
	if e.breaksAffinity(v, h, false) {
		n++
	}
	return n
}

func (c *call) migrateVM(v *vm) error {
	var options struct {
		Force bool `api:"force"`
	}
	if err := cmp.Or(merge(c.body, &options), v.busy,
		when(!v.is(up, poweringUp, paused, rebooting), conflict("~ VM is not running.")),
		when(v.config.Affinity == "pinned", conflict("~ VM is pinned to Host.")),
		when(v.config.Affinity == "user_migratable" && !options.Force, conflict("~ VM is non migratable and user did not specify the force-migration flag")),
	); err != nil {
		return err
	}
	target, err := c.destination(v)
	if err != nil {
		return err
	}
	if err := c.bindPorts(target, v.nics...); err != nil {
		return err
	}
	c.startJob(v.Name)
	c.record(v, Migrate)
	wasUp := v.is(up)
	v.turn(migrating)
	course := v.transition
	c.hold(v, conflict("~ VM %s is being migrated.", v.Name), func() {
		if v.transition != course {
			return
		}
		if c.doomed {
			c.alert(65, v, "Migration of VM %s failed.")
		} else {
			v.moveTo(target)
			c.note(63, v, "Migration of VM %s completed.")
		}
		if v.status = up; !wasUp {
			c.reachUp(v)
		}
	})
	return c.complete()
}

func (c *call) destination(v *vm) (*host, error) {
	if !c.body.Has("host") {
		return c.schedule(v, without(c.hostsOf(v.cluster), v.run.host))
	}
	h, err := c.hosts.referenced(c.body.Find("host"))
	switch {
	case err != nil:
		return nil, err
	case h == v.run.host:
		return nil, invalid("There are no hosts to use. Check that the cluster contains at least one host in Up state.")
	case h.cluster != v.cluster:
		return nil, conflict("~ Destination host is not present in destination cluster.")
	}
	return c.schedule(v, []*host{h})
}
