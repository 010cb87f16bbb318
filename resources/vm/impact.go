package vm

import (
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// memoryStep is the unit of hot-plugged memory on x86.
const memoryStep = 128 * resources.MiB

// isActive reports whether the VM in a state has a process, or a saved one, that changes must respect.
func (m Model) isActive() bool {
	return m.PowerState.Get() == up || m.Status.Get() == string(client.VMSuspended)
}

// asRunning is a state, which holds the values of the next boot, with those that the VM runs with.
func (m Model) asRunning() Model { return declared.Overlay(m, declared.Decode(m.memo.Running)) }

func stops(c *resources.Change[Model]) bool {
	return c.Prior.PowerState.Get() == up && c.Planned.PowerState.Get() == down
}

func shutsDown(c *resources.Change[Model]) bool { return stops(c) || len(c.Planned.memo.Restart) > 0 }

// restartReasons names the planned changes that the running VM cannot take. An unknown value may be one.
func restartReasons(c *resources.Change[Model]) []string {
	if !c.Prior.isActive() || stops(c) {
		return nil
	}
	if c.Prior.memo.Stateless {
		return undoneByShutdown(c)
	}
	running := c.Prior.asRunning()
	goal := declared.Target(c.Prior, c.Planned)
	configured, kept := declared.Set(c.Config), declared.Set(c.Planned)

	reasons := only(only(declared.Changed(running, goal), declared.Set(goal)...), declared.Named(schema.HotPlug, schema.Restart)...)
	reasons = slices.DeleteFunc(without(reasons, "disk_attachment"), func(name string) bool {
		switch {
		case !slices.Contains(configured, name):
			return slices.Contains(kept, name) // what is inherited, or only follows, waits for the next start
		case !c.Changed(name):
			return slices.Contains(c.Prior.memo.Tolerated, name)
		default:
			return canHotPlug(name, running, goal)
		}
	})
	if c.Changed(placement...) && pinsAway(goal, c.Prior.HostID.Get()) {
		reasons = append(reasons, only(declared.Changed(c.Prior, c.Planned), placement...)...)
	}
	if attachmentsNeedDown(c) {
		reasons = append(reasons, "disk_attachment")
	}
	return reasons
}

// canHotPlug reports whether the engine can bring a running VM to goal in one setting.
func canHotPlug(name string, running, goal Model) bool {
	switch name {
	case "memory":
		added := goal.Memory.Get() - running.Memory.Get()
		_, hugePages := running.CustomProperties.Items()["hugepages"]
		return added > 0 && added%memoryStep == 0 && goal.Memory.Get() <= running.MaximumMemory.Get() && !hugePages
	case "cpu_sockets":
		os := system(running.OSType.Get())
		if goal.Sockets.Get() > running.Sockets.Get() {
			return os.plugsCPUs()
		}
		return goal.Sockets.IsKnown() && os.unplugsCPUs()
	default:
		return false
	}
}

// pinsAway reports whether goal forbids the host that the VM runs on.
func pinsAway(goal Model, hostID string) bool {
	hosts := goal.HostIDs
	return hostID != "" && (goal.Affinity.Get() == pinned || goal.Affinity.IsUnknown()) &&
		(hosts.HasUnknown() || len(hosts.Items()) > 0) && !slices.Contains(hosts.Items(), hostID)
}

// unstageable are the reasons to restart that the engine cannot hold for a later start.
var unstageable = append([]string{"cluster_id", "disk_attachment"}, placement...)

// announce tells the user what the reasons mean under the VM's policy, and returns those that apply may restart for.
func announce(p *resources.Plan[Model], reasons []string) []string {
	name := p.Prior.label("")
	edited := only(reasons, declared.Changed(p.Prior, p.Planned)...)
	suspended := p.Prior.PowerState.Get() != up
	policy := p.Planned.RestartPolicy.Or(restartAuto)
	switch stuck := only(edited, unstageable...); {
	case len(reasons) > 0 && policy == restartAuto && !suspended:
		advice := `Set restart_policy = "defer" to stage the change for its next boot instead.`
		if p.Prior.memo.Stateless {
			advice = "It runs stateless, so it keeps a change only if that is made while it is down."
		}
		p.Warnf(schema.At(reasons[0]), "VM will be restarted", "VM %s will be shut down and started again, once, to change %s.%s %s",
			name, resources.List(reasons), ifUnknown(p.Planned, reasons), advice)
		return reasons
	case p.Prior.memo.Stateless && len(reasons) > 0:
		refuseStateless(p, reasons)
	case len(edited) == 0:
	case policy == restartNone && !suspended && len(known(p.Planned, edited)) > 0:
		p.Errorf(schema.At(edited[0]), "Change needs a restart", `Changing %s needs a restart of VM %s, and its restart_policy is "never". `+
			`Undo the change, or set restart_policy to "auto" or "defer", or power_state to "down".`, resources.List(edited), name)
	case len(known(p.Planned, stuck)) > 0:
		p.Errorf(schema.At(stuck[0]), "Change cannot be staged", "The engine can make this change to %s only while VM %s is down, and cannot hold it for the next boot. "+
			`Undo the change, or let the running VM be restarted with restart_policy = "auto", or stop it with power_state = "down".`, resources.List(stuck), name)
	case policy == restartNone && !suspended:
		p.Warnf(schema.At(edited[0]), "Change may be refused at apply", `%s of VM %s is not known yet. If it turns out to need a restart, apply refuses it, since restart_policy is "never".`,
			resources.List(edited), name)
	default:
		p.Warnf(schema.At(edited[0]), "Change waits for the next boot", "The change to %s of VM %s needs a restart. It is staged, and listed in restart_pending until the VM next boots.",
			resources.List(edited), name)
	}
	return nil
}

// known returns those of names whose planned values have no unknown part. Core plans again once they are all known.
func known(planned Model, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return declared.Store(declared.Pick(planned, name)).HasUnknown() })
}

func ifUnknown(planned Model, reasons []string) string {
	if len(known(planned, reasons)) > 0 {
		return ""
	}
	return " The new value is not known yet; if it turns out to need no restart, none is made."
}
