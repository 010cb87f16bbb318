package group

import (
	"testing"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

func TestValidation(t *testing.T) {
	for name, c := range map[string]struct {
		config model
		want   string
	}{
		"own name":      {model{Name: schema.Known("web")}, ""},
		"reserved name": {model{Name: schema.Known("Default")}, "Invalid value for name"},
	} {
		var d schema.Diagnostics
		validate(c.config, &d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}

func TestADescriptionCannotBeCleared(t *testing.T) {
	described := func(text string) model { return model{Name: schema.Known("web"), Description: schema.Known(text)} }
	for name, c := range map[string]struct {
		prior, config model
		want          string
	}{
		"left out": {described("a"), model{Name: schema.Known("web")}, ""},
		"changed":  {described("a"), described("b"), ""},
		"cleared":  {described("a"), described(""), "Description cannot be cleared"},
	} {
		var d schema.Diagnostics
		Resource.PlanChange(t.Context(), nil, declared.Store(c.config), lifecycle.State{Data: declared.Store(c.prior)}, &d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}
