package vm

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// tagsOf is unknown where the tags were not read, or this user may not read them.
func tagsOf(vm *client.VM) (tags schema.Set[string]) {
	if vm.Tags == nil {
		tags.SetUnknown()
		return tags
	}
	var names []string
	for _, tag := range vm.Tags.All() {
		names = append(names, client.Value(tag.Name))
	}
	slices.Sort(names)
	return schema.SetOf(names)
}

// tag only warns for a new VM, which is usable without its tags and must not be tainted for them.
func (j *job) tag(ctx context.Context) error {
	err := j.setTags(ctx)
	if err == nil {
		j.Done("tags")
	} else if j.Prior.ID.IsNull() && ctx.Err() == nil {
		j.Warnf(schema.At("tags"), "VM not tagged", "VM %s was made, but lacks some of its tags: %v. The next apply tries again.", j.Planned.label(""), err)
		return nil
	}
	return resources.Blame(schema.At("tags"), err)
}

func (j *job) setTags(ctx context.Context) error {
	want := j.Delta().Tags
	if !want.IsKnown() {
		return nil
	}
	for _, name := range without(want.Items(), tagsOf(j.vm).Items()...) {
		if err := j.engine.TagVM(ctx, j.id, name); err != nil {
			return resources.While("adding tag "+name+", which must exist already", err)
		}
	}
	for _, tag := range j.vm.Tags.All() {
		if name := client.Value(tag.Name); !slices.Contains(want.Items(), name) {
			if err := j.engine.UntagVM(ctx, j.id, tag.ID); err != nil {
				return resources.While("removing tag "+name, err)
			}
		}
	}
	return nil
}

// affinityGroupsOf asks the cluster, since a VM does not list its groups. All VMs of a run share the answer.
func affinityGroupsOf(ctx context.Context, engine *resources.Engine, vm *client.VM) (ids schema.Set[string], err error) {
	groups, err := engine.AffinityGroups(ctx, vm.Cluster.RefID())
	if client.IsDenied(err) || errors.Is(err, client.ErrNotFound) {
		ids.SetUnknown()
		return ids, nil
	}
	var joined []client.Ref
	for _, group := range groups {
		if group.Has(vm.ID) {
			joined = append(joined, client.Ref{ID: group.ID})
		}
	}
	return resources.IDs(joined), resources.While("reading the cluster's affinity groups", err)
}

func (j *job) joinAffinityGroups(ctx context.Context) error {
	want := declared.Target(j.Prior, j.Planned).AffinityGroupIDs
	if !want.IsKnown() || !j.Changed("affinity_group_ids", "cluster_id") {
		return nil
	}
	if err := j.setAffinityGroups(ctx, want.Items()); err != nil {
		return err
	}
	j.Done("affinity_group_ids")
	return nil
}

// rejoin returns a VM to the groups that a move to another cluster took it out of.
func (j *job) rejoin(ctx context.Context, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	return j.setAffinityGroups(ctx, ids)
}

func (j *job) setAffinityGroups(ctx context.Context, ids []string) error {
	have, err := affinityGroupsOf(ctx, j.engine, j.vm)
	for _, id := range slices.Concat(without(have.Items(), ids...), without(ids, have.Items()...)) {
		if err == nil {
			err = resources.While("changing its membership of affinity group "+id, j.engine.SetMember(ctx, j.vm.Cluster.RefID(), id, j.id, slices.Contains(ids, id)))
		}
	}
	return resources.Blame(schema.At("affinity_group_ids"), err)
}
