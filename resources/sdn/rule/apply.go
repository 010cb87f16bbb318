package rule

import (
	"context"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
)

func create(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	rule := a.Planned.toSDN()
	a.State.memo = memo{TypeZero: rule.TypeZero, CodeZero: rule.CodeZero}
	made, err := e.SDN.CreateRule(ctx, rule)
	return a.Made(made.ID, mapping.Paths{}.Blame(err))
}

func remove(ctx context.Context, e engine, a *lifecycle.Apply[model]) error {
	if stays, err := goesWithGroup(ctx, e, a); stays || err != nil {
		return err
	}
	return e.SDN.DeleteRule(ctx, a.Prior.ID.Get())
}
