package lifecycle

import (
	"context"
	"testing"

	"terraform-provider-zvirt/schema"
)

func TestObjectIsNotAdoptedWhileItIsDestroyed(t *testing.T) {
	type model struct{ Meta }
	run, held := Begin(nil), model{Meta{ID: schema.Known("1")}}
	r := &Resource[model, struct{}]{Name: "zvirt_thing", Schema: Declare("", func(*model) schema.Fields { return nil })}
	adopt := func() bool { return r.keyOf(held).claim(run, "mark") == "mark" }
	meanwhile := true
	r.Delete = func(context.Context, struct{}, *Apply[model]) error {
		meanwhile = adopt()
		return nil
	}
	err := r.delete(t.Context(), run, &Apply[model]{Change: Change[model]{Prior: held}}, "")
	if afterwards := adopt(); err != nil || meanwhile || !afterwards {
		t.Errorf("error %v, adoptable during the delete: %t, and after it: %t", err, meanwhile, afterwards)
	}
}
