package tag

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	tag, err := e.Tags.Create(ctx, toEngine(a.Planned))
	if err := a.Made(client.Value(tag).ID, err); err != nil {
		return err
	}
	name := a.Planned.Name.Get()
	for _, vm := range carriers.Get(e.Run, name) {
		if err := putBack(ctx, e, OnVM{name, vm.ID}); err != nil {
			a.Warnf(attr.Name, "Tag not put back", "VM %q had the tag %s that this one replaces, and now lacks it: %v. "+
				"If its tags are managed, the next apply mends that.", client.Value(vm.Name), name, err)
		}
	}
	return nil
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.Tags.Update(ctx, a.Prior.ID.Get(), toEngine(a.Delta()))
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	id := a.Prior.ID.Get()
	if err := noteCarriers(ctx, e, a.Prior.Name.Get()); err != nil {
		return err
	}
	isChildless := func(ctx context.Context) error { return refuseChildren(ctx, e, id) }
	if err := isChildless(ctx); err != nil {
		return err
	}
	return e.Tags.Delete(ctx, id, isChildless)
}

// refuseChildren finds only those that are to stay, since the CLI destroys a manifest's own before their parent.
func refuseChildren(ctx context.Context, e engine, id string) error {
	children, err := e.Tags.Children(ctx, id)
	var names []string
	for _, child := range children {
		names = append(names, client.Value(child.Name))
	}
	if slices.Sort(names); len(names) > 0 {
		return fmt.Errorf("the engine would delete the tags below it too (%s), so it was left untouched. "+
			"Delete those or give them another parent", schema.Join(names))
	}
	return lifecycle.While("looking for its child tags", err)
}
