package vm

import (
	"slices"

	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// How a setting changes on a running VM. Each declaration names one, and changesOf settles the case at hand.
const (
	live     schema.Change = "Changes without a restart."
	hotPlug  schema.Change = "A change **may need a restart**."
	restart  schema.Change = "A change **needs a restart**."
	whileOff schema.Change = "A change **needs a restart**, and cannot wait for the next boot."
)

// timing is when a change can take effect.
type timing uint8

const (
	alreadyMet   timing = iota // the VM runs with that value
	atOnce                     // with any update
	byHotPlug                  // with an update that stages nothing, and that may silently fail
	atNextBoot                 // whenever that comes: it calls for no restart
	byRestart                  // or at the next boot, if it is staged
	onlyWhileOff               // the engine cannot stage it
)

// change is one thing that an apply does to a VM.
type change struct {
	attribute *schema.Attribute
	task      task
	timing    timing
	// edited tells what this plan changes from what was staged earlier, or has gone missing since.
	edited bool
	// late means that it waits for the shutdown, in an apply that has one.
	late bool
}

type changes []change

// plannedChanges is changesOf for a plan, which takes the prior state for the VM.
func plannedChanges(c *lifecycle.Change[Model]) changes {
	goal := withHugePages(c, declared.Target(c.Prior, c.Planned))
	goal.memo.marks = marks{Group: groupAfter(c)}
	return changesOf(c, goal, c.Prior.asRunning())
}

// changesOf lists what it takes to bring a VM from running to the settings of goal and the planned parts. It is pure.
// The plan's warning, the restart policies, the order of work and the rollback all read it.
// A value that is not known yet counts as the worst that it may turn out to be.
func changesOf(c *lifecycle.Change[Model], goal, running Model) changes {
	all := slices.Concat(settingChanges(c, goal, running), fittingChanges(c, running), partChanges(c, running))
	switch {
	case !running.isActive():
		for i := range all {
			all[i].timing = min(all[i].timing, atOnce)
		}
	case running.memo.Stateless:
		return all.whenStateless(c)
	}
	return all
}

func settingChanges(c *lifecycle.Change[Model], goal, running Model) (all changes) {
	open := declared.Unknown(goal).Without(declared.Unknown(running)) // not what this user merely cannot read
	if running.Sound.IsNull() && c.Changed(attr.Sound) {              // it was never seen, and most templates have a card
		running.Sound = schema.Known(true)
	}
	s := situation{
		goal: goal, running: running, edited: c.Changes(), unmet: unmet(goal, running).With(open),
		configured: declared.NotNull(c.Config), managed: declared.NotNull(c.Planned),
		announced: named(c.Planned.memo.Restart), tolerated: named(c.Prior.memo.Tolerated),
	}
	for _, a := range settings.Only(s.edited, s.unmet, s.announced) {
		all = append(all, change{a, setSettings, s.timingOf(a), s.edited.Has(a), true})
	}
	return all
}

// situation is all that the timing of a setting depends on.
type situation struct {
	goal, running                                            Model
	edited, unmet, configured, managed, announced, tolerated schema.Fields
}

func (s situation) timingOf(a *schema.Attribute) timing {
	switch is := schema.FieldsOf(a).Has; {
	case !s.unmet.Has(a):
		return alreadyMet
	case is(attr.ClusterID), is(placement) && pinsAway(s.goal, s.running.HostID.Get()),
		is(attr.HostIDs) && len(s.goal.HostDevices.Get())+len(s.running.HostDevices.Get()) > 0:
		return onlyWhileOff
	case is(attr.InstanceTypeID) && (s.goal.InstanceTypeID != schema.Known("") || s.edited.Has(imposed)):
		return onlyWhileOff
	case !is(stageable):
		return atOnce
	case a.Change != live && !s.configured.Has(a) && s.managed.Has(a): // it is inherited, or only follows another
		return atNextBoot
	case s.isPlugged(a):
		return byHotPlug
	case a.Change == live, !s.edited.Has(a) && (!s.configured.Has(a) || s.tolerated.Has(a)):
		return atNextBoot
	default:
		return byRestart
	}
}

// memoryStep is the unit of hot-plugged memory on x86.
const memoryStep = 128 * format.MiB

// isPlugged reports whether an apply has the engine hot-plug a setting. A restart that was announced is kept to.
func (s situation) isPlugged(field schema.Field) bool {
	goal, running := s.goal, s.running
	switch is := schema.FieldsOf(field).Has; {
	case !s.edited.Has(field) || s.announced.Has(field):
		return false
	case is(attr.Memory):
		added := goal.Memory.Get() - running.Memory.Get()
		return added > 0 && added%memoryStep == 0 && goal.Memory.Get() <= running.MaximumMemory.Get() && !running.hasHugePagesProperty()
	case is(attr.GuaranteedMemory):
		return goal.GuaranteedMemory.Get() <= running.Memory.Get() || s.isPlugged(attr.Memory)
	case is(attr.Sockets) && (running.PinningPolicy.Or(none) != none || s.edited.Has(attr.Pinning, fittings)):
		return false
	case is(attr.Sockets) && goal.Sockets.Get() > running.Sockets.Get():
		return system(running.OSType.Get()).plugsCPUs()
	case is(attr.Sockets):
		return goal.Sockets.IsKnown() && system(running.OSType.Get()).unplugsCPUs()
	default:
		return is(attr.LeaseDomainID)
	}
}

// pinsAway reports whether goal forbids the host that the VM runs on.
func pinsAway(goal Model, hostID string) bool {
	hosts := goal.HostIDs
	return hostID != "" && (goal.Affinity.Get() == pinned || goal.Affinity.IsUnknown()) &&
		(hosts.HasUnknown() || len(hosts.Items()) > 0) && !slices.Contains(hosts.Items(), hostID)
}

// partChanges covers the attributes that have requests of their own.
func partChanges(c *lifecycle.Change[Model], running Model) (all changes) {
	edited, moves := c.Changes().Without(attr.NICs, diskLists).With(editedLists(c)), c.Changed(attr.ClusterID)
	if len(editedNICs(c)) > 0 || c.Planned.NICs.IsUnknown() {
		edited = edited.With(attr.NICs)
	}
	// add lists a task if its attribute is edited, or if it is needed all the same.
	add := func(field schema.Field, task task, timing timing, needed, late bool) {
		if needed || edited.Has(field) {
			all = append(all, change{schema.FieldsOf(field)[0], task, timing, edited.Has(field), late})
		}
	}
	have, want := running.NICs.Keys(), c.Planned.NICs.Keys()
	add(attr.CDROMID, setCD, atOnce, false, false)
	add(attr.Initialization, setInitialization, atOnce, false, false)
	add(attr.Tags, setTags, atOnce, len(tagNames.dropped(c)) > 0, false)
	add(attr.AffinityGroupIDs, joinGroups, atOnce, moves, moves)
	add(attr.LabelIDs, setLabels, atOnce, false, false)
	add(attr.NICs, removeNICs, atOnce, c.Prior.ID.IsNull() && len(without(have, want...)) > 0, false)
	add(attr.NICs, setNICs, atOnce, len(without(want, have...)) > 0 || c.Prior.hasDefects(), moves)

	// Both lists of disks share their steps, so what waits for the shutdown in one waits in the other.
	needDown := diskLists.Where(func(list *schema.Attribute) bool {
		return targetsIn(schema.FieldsOf(list), c, running).needDown(running) || unknownDisksNeedDown(list, c)
	})
	attachesLate := len(needDown) > 0 || targetsOf(c, running).unplug(running)
	awaitsChipset := c.Changed(attr.BIOSType) && len(newEntries(c, running)) > 0 // which decides what buses there are
	add(attr.DiskMap, provideDisks, atOnce, len(newEntries(c, running)) > 0, awaitsChipset)
	for _, list := range diskLists {
		attaching := atOnce
		if needDown.Has(list) {
			attaching = onlyWhileOff
		}
		add(list, setDisks, atOnce, false, awaitsChipset)
		add(list, setAttachments, attaching, targetsIn(schema.FieldsOf(list), c, running).add(running), attachesLate || awaitsChipset)
	}
	return all
}

// whenStateless is for a VM whose shutdown undoes nearly all that was changed while it ran.
func (all changes) whenStateless(c *lifecycle.Change[Model]) changes {
	if c.Prior.memo.Group != groupAfter(c) || c.Planned.RestartGroup.IsUnknown() {
		all = append(all, change{attribute: schema.FieldsOf(attr.RestartGroup)[0], task: setSettings, edited: true})
	}
	for i, each := range all {
		all[i].timing, all[i].late = min(each.timing, atNextBoot), each.task.isUndone() || each.task == joinGroups
		if each.task.isUndone() && each.edited {
			all[i].timing = onlyWhileOff
		}
	}
	return all
}

// where returns the attributes of the wanted changes.
func (all changes) where(wanted func(change) bool) (fields schema.Fields) {
	for _, each := range all {
		if wanted(each) {
			fields = fields.With(each.attribute)
		}
	}
	return fields
}

// timed returns the attributes whose changes have one of some timings.
func (all changes) timed(timings ...timing) schema.Fields {
	return all.where(func(c change) bool { return slices.Contains(timings, c.timing) })
}

func (all changes) edited() schema.Fields { return all.where(func(c change) bool { return c.edited }) }

// unmetSettings returns the settings in which the VM, as it ran, falls short.
func (all changes) unmetSettings() schema.Fields {
	return all.where(func(c change) bool { return c.timing != alreadyMet }).Only(settings)
}
