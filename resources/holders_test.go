package resources

import (
	"context"
	"testing"

	"terraform-provider-zvirt/schema"
)

func TestObjectIsNotAdoptedWhileItIsDestroyed(t *testing.T) {
	type model struct{ Meta }
	engine, held := new(Engine), model{Meta{ID: schema.Known("1")}}
	r := &Resource[model]{Name: "zvirt_thing", Schema: Declare("", func(*model) []*schema.Attribute { return nil })}
	meanwhile := true
	r.Delete = func(context.Context, *Engine, *Apply[model]) error {
		meanwhile = engine.holders.adopt(r.holding(held), "mark")
		return nil
	}
	err := r.delete(t.Context(), engine, &Apply[model]{Change: Change[model]{Prior: held}}, "")
	if afterwards := engine.holders.adopt(r.holding(held), "mark"); err != nil || meanwhile || !afterwards {
		t.Errorf("error %v, adoptable during the delete: %t, and after it: %t", err, meanwhile, afterwards)
	}
}
