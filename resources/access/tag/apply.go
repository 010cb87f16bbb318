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
	return a.Made(client.Value(tag).ID, err)
}

func update(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	return e.Tags.Update(ctx, a.Prior.ID.Get(), toEngine(a.Delta()))
}

// remove finds only children that are to stay, since the CLI destroys a manifest's own before their parent.
func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	children, err := e.Tags.Children(ctx, a.Prior.ID.Get())
	if err != nil {
		return lifecycle.While("looking for its child tags", err)
	}
	var names []string
	for _, child := range children {
		names = append(names, client.Value(child.Name))
	}
	if slices.Sort(names); len(names) > 0 {
		return fmt.Errorf("the engine would delete the tags below it too (%s), so it was left untouched. "+
			"Delete those or give them another parent first, in an apply of its own", schema.Join(names))
	}
	return e.Tags.Delete(ctx, a.Prior.ID.Get())
}
