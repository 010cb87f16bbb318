package vm

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// imposed are the settings that the engine takes from a VM's instance type in each update, without a word.
var imposed = schema.FieldsOf(attr.Memory, attr.GuaranteedMemory, attr.Ballooning, attr.Sockets, attr.Cores, attr.Threads,
	attr.IOThreads, attr.HighAvailability, attr.Priority, attr.Affinity)

// followInstanceType leaves open what a new instance type decides.
func followInstanceType(p *lifecycle.Plan[Model]) {
	if !p.Changed(attr.InstanceTypeID) || p.Planned.InstanceTypeID.IsNull() {
		return
	}
	number, flag := schema.Unknown[int64](), schema.Unknown[bool]()
	open := Model{
		Memory: number, MaximumMemory: number, GuaranteedMemory: number, Ballooning: flag, Sockets: number, Cores: number,
		Threads: number, IOThreads: number, HighAvailability: flag, Priority: number, Affinity: schema.Unknown[string](),
	}
	declared.Copy(&p.Planned, open, declared.NotNull(open).Only(declared.NotNull(p.Planned)).Without(declared.NotNull(p.Config)))
}

// imposedBy returns the settings that an instance type imposes.
func imposedBy(ctx context.Context, e engine, id string) (Model, error) {
	types, err := e.Presets.InstanceTypes(ctx)
	found, err := client.First(types, err, func(t compute.InstanceType) bool { return t.ID == id })
	return declared.Pick(fromEngine(client.Value(found).Settings), imposed), err
}

// aimAtInstanceType makes the goal what the engine will make of it, with a maximum_memory that has room for that.
func (j configurer) aimAtInstanceType(ctx context.Context) error {
	preset, err := imposedBy(ctx, j.engine, j.goal.InstanceTypeID.Get())
	if j.running.Affinity.IsUnknown() {
		preset.Affinity = schema.String{}
	}
	j.goal = declared.Overlay(j.goal, preset)
	followMemory(j.Config, &j.goal)
	return lifecycle.Blame(attr.InstanceTypeID, lifecycle.While("reading its instance type", err))
}

// instanceType refuses settings that the type would overrule.
func (q *inquiry) instanceType(ctx context.Context) error {
	id := q.Planned.InstanceTypeID
	if !id.IsKnown() || !q.Changed(attr.InstanceTypeID, imposed, attr.MaximumMemory) {
		return nil
	}
	preset, err := imposedBy(ctx, q.engine, id.Get())
	if errors.Is(err, client.ErrNotFound) && q.Changed(attr.InstanceTypeID) {
		q.Errorf(attr.InstanceTypeID, "Unknown instance type", "instance_type_id is %s, but this user sees no such instance type. "+
			"The zvirt_instance_type data source gives the id for a name.", id.Get())
	}
	if err != nil {
		return client.UnlessGone(err)
	}
	if overruled := declared.Unmet(declared.Pick(q.Config, imposed), preset); len(overruled) > 0 {
		q.Errorf(overruled[0], contradiction, "The VM's instance type overrules %s. Remove that or, to free the VM of its type, "+
			"instance_type_id.", overruled)
	} else if limit := q.Config.MaximumMemory; limit.IsKnown() && limit.Get() < preset.Memory.Get() {
		q.Errorf(attr.MaximumMemory, contradiction, "The instance type has %s of memory. Raise maximum_memory, or leave it out.",
			format.Bytes(preset.Memory.Get()))
	} else if changed := declared.Unmet(preset, q.goal).Only(imposed); len(changed) > 0 && q.Prior.ID.IsKnown() {
		q.Warnf(attr.InstanceTypeID, "The instance type changes settings", "VM %s takes %s from it.", q.Prior.label(""), changed)
	}
	q.goal = declared.Overlay(q.goal, preset)
	return nil
}

func (q *inquiry) cpuProfile(ctx context.Context) error {
	id := q.Config.CPUProfileID
	if q.cluster == nil || !id.IsKnown() || !q.Changed(attr.CPUProfileID, attr.ClusterID) {
		return nil
	}
	profiles, err := q.Presets.CPUProfiles(ctx, q.cluster.ID)
	if len(profiles) > 0 && !slices.ContainsFunc(profiles, func(p compute.CPUProfile) bool { return p.ID == id.Get() }) {
		q.Errorf(attr.CPUProfileID, "CPU profile not in the cluster", "cpu_profile_id is %s, which is no CPU profile of cluster %q. "+
			"The zvirt_cpu_profile data source gives the id for a name.", id.Get(), q.cluster.Name)
	}
	return err
}
