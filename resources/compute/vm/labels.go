package vm

import (
	"context"
	"errors"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/access/tag"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

// tagsOf is unknown where the tags were not read, or this user may not read them.
func tagsOf(vm *compute.VM) (tags schema.Set[string]) {
	if vm.Tags == nil {
		tags.SetUnknown()
		return tags
	}
	var names []string
	for _, carried := range vm.Tags.All() {
		names = append(names, client.Value(carried.Name))
	}
	slices.Sort(names)
	return schema.SetOf(names)
}

// planTags names what keep_other_tags makes the printed change of tags hide, or feign.
func planTags(p *lifecycle.Plan[Model]) {
	if p.Planned.Tags.HasUnknown() {
		return
	}
	if hidden := without(tagNames.dropped(&p.Change), p.Prior.Tags.Items()...); len(hidden) > 0 {
		p.Warnf(attr.KeepOtherTags, "Tag will be removed", "Without keep_other_tags, VM %s loses %s. Add a tag to tags to keep it.",
			p.Prior.label(""), schema.Join(hidden))
	}
	if released := tagNames.released(&p.Change); len(released) > 0 {
		p.Warnf(attr.KeepOtherTags, "Tag stays", "VM %s keeps %s, which only leaves tags (keep_other_tags).",
			p.Prior.label(""), schema.Join(released))
	}
}

// labeller changes a VM's tags, and its affinity groups and labels.
type labeller struct{ *job }

// tag only warns for a new VM, which is usable without its tags and must not be tainted for them.
func (j labeller) tag(ctx context.Context) error {
	err := j.setTags(ctx)
	if err == nil {
		j.Done(attr.Tags)
	} else if j.Prior.ID.IsNull() && ctx.Err() == nil {
		j.Warnf(attr.Tags, "VM not tagged",
			"VM %s was made, but lacks some of its tags: %v. The next apply tries again.", j.Planned.label(""), err)
		return nil
	}
	return lifecycle.Blame(attr.Tags, err)
}

func (j labeller) setTags(ctx context.Context) error {
	want, dropped := declared.Target(j.Prior, j.Planned).Tags, tagNames.dropped(&j.Change)
	if !want.IsKnown() {
		return nil
	}
	for _, name := range dropped {
		tag.GivenUp.Add(j.Run, tag.OnVM{Name: name, VMID: j.id}, true)
	}
	for _, name := range without(want.Items(), tagsOf(j.vm).Items()...) {
		if err := j.VMs.Tag(ctx, j.id, name); err != nil {
			return lifecycle.While("adding tag "+name+", which must exist already", err)
		}
	}
	for _, carried := range j.vm.Tags.All() {
		name := client.Value(carried.Name)
		if slices.Contains(dropped, name) || !j.Planned.KeepOtherTags.Get() && !slices.Contains(want.Items(), name) {
			if err := j.VMs.Untag(ctx, j.id, carried.ID); err != nil {
				return lifecycle.While("removing tag "+name, err)
			}
		}
	}
	return nil
}

// affinityGroupsOf asks the cluster, since a VM does not list its groups. All VMs of a run share the answer.
func affinityGroupsOf(ctx context.Context, e engine, vm *compute.VM) (ids schema.Set[string], err error) {
	groups, err := e.AffinityGroups.List(ctx, vm.Cluster.RefID())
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
	return mapping.IDs(joined), lifecycle.While("reading the cluster's affinity groups", err)
}

func (j labeller) join(ctx context.Context) error {
	want := declared.Target(j.Prior, j.Planned).AffinityGroupIDs
	if !want.IsKnown() {
		return nil
	}
	if err := j.setAffinityGroups(ctx, want.Items()); err != nil {
		return err
	}
	j.Done(attr.AffinityGroupIDs)
	return nil
}

// rejoin returns a VM to the groups that a move to another cluster took it out of.
func (j labeller) rejoin(ctx context.Context, before checkpoint) error {
	if len(before.affinityGroups) == 0 {
		return nil
	}
	return j.setAffinityGroups(ctx, before.affinityGroups)
}

func (j labeller) setAffinityGroups(ctx context.Context, ids []string) error {
	have, err := affinityGroupsOf(ctx, j.engine, j.vm)
	for _, id := range slices.Concat(without(have.Items(), ids...), without(ids, have.Items()...)) {
		if err == nil {
			err = lifecycle.While("changing its membership of affinity group "+id,
				j.AffinityGroups.SetMember(ctx, j.vm.Cluster.RefID(), id, j.id, slices.Contains(ids, id)))
		}
	}
	return lifecycle.Blame(attr.AffinityGroupIDs, err)
}

func affinityLabelsOf(ctx context.Context, e engine, vmID string) (ids schema.Set[string], err error) {
	labels, err := e.Labels.OfVM(ctx, vmID)
	if client.IsDenied(err) {
		ids.SetUnknown()
		return ids, nil
	}
	return mapping.IDs(labels), lifecycle.While("reading its affinity labels", err)
}

func (j labeller) label(ctx context.Context) error {
	want := declared.Target(j.Prior, j.Planned).LabelIDs
	if !want.IsKnown() {
		return nil
	}
	have, err := affinityLabelsOf(ctx, j.engine, j.id)
	for _, id := range slices.Concat(without(want.Items(), have.Items()...), without(have.Items(), want.Items()...)) {
		if err == nil {
			err = lifecycle.While("changing affinity label "+id,
				j.Labels.Set(ctx, id, compute.OnVM, j.id, slices.Contains(want.Items(), id)))
		}
	}
	if err == nil {
		j.Done(attr.LabelIDs)
	}
	return lifecycle.Blame(attr.LabelIDs, err)
}

func (q *inquiry) labels(ctx context.Context) error {
	for _, id := range without(q.Planned.LabelIDs.Items(), q.Prior.LabelIDs.Items()...) {
		if _, err := q.Labels.Get(ctx, id); errors.Is(err, client.ErrNotFound) {
			q.Errorf(attr.LabelIDs, "Unknown affinity label", "affinity_label_ids holds %s, but this user sees no such label. "+
				"The zvirt_affinity_label data source gives the id for a name.", id)
		} else if err != nil {
			return err
		}
	}
	return nil
}
