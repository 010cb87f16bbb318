package tag

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
)

func uses(m model) []lifecycle.Use { return []lifecycle.Use{{ID: m.ParentID, At: attr.ParentID}} }

// users is the child tags, which the engine would delete with it. It only takes it off VMs.
func users(ctx context.Context, e engine, m model) (users []lifecycle.User, err error) {
	children, err := e.Tags.Children(ctx, m.ID.Get())
	for _, child := range children {
		users = append(users, lifecycle.UserCalled("tag", client.Value(child.Name), child.ID, ""))
	}
	return users, err
}

func rename(ctx context.Context, e engine, m model, name string) error {
	if err := noteCarriers(ctx, e, m.Name.Get()); err != nil {
		return err
	}
	return e.Tags.Update(ctx, m.ID.Get(), access.Tag{Name: &name})
}

// carriers holds, by a tag's name, the VMs that had it when this run deleted it.
// A VM names its tags, so its own plan shows nothing when one of them is replaced.
var carriers lifecycle.Facts[string, []compute.VM]

// OnVM is a tag on a VM.
type OnVM struct{ Name, VMID string }

// GivenUp holds the tags that this run has taken off VMs, which a replacement must not put back.
var GivenUp lifecycle.Facts[OnVM, bool]

func putBack(ctx context.Context, e engine, tag OnVM) error {
	unlock, err := e.VMs.Lock(ctx, tag.VMID)
	if err != nil {
		return err
	}
	defer unlock()
	if GivenUp.Get(e.Run, tag) {
		return nil
	}
	return client.UnlessGone(e.VMs.Tag(ctx, tag.VMID, tag.Name))
}

// noteCarriers keeps what it found first, since a tag that is handed over is deleted after its successor is made.
func noteCarriers(ctx context.Context, e engine, name string) error {
	vms, err := e.VMs.Carrying(ctx, name)
	if err == nil {
		carriers.Add(e.Run, name, vms)
	}
	return lifecycle.While("looking for its VMs", err)
}

// check only warns of the VMs that lose the tag: under ignore_changes, one seems to ask for every tag that it has.
func check(ctx context.Context, e engine, p *lifecycle.Plan[model]) error {
	if p.Operation != lifecycle.Destroy {
		return nil
	}
	vms, err := e.VMs.Carrying(ctx, p.Prior.Name.Get())
	var names []string
	for _, vm := range vms {
		if !e.WillChange(vm.ID) {
			names = append(names, client.Value(vm.Name))
		}
	}
	if slices.Sort(names); len(names) > 0 {
		p.Warnf(nil, "VMs lose the tag", "Tag %s is taken off %s. Remove it from their tags too, if a manifest lists it there.",
			p.Prior.Name.Get(), lifecycle.Few(names))
	}
	return err
}
