package template

import (
	"fmt"
	"testing"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

func TestANameMeansTheBaseUnlessAVersionIsAskedFor(t *testing.T) {
	var all []compute.Template
	for i := range int64(3) {
		id := fmt.Sprint(i + 1)
		all = append(all, compute.Template{ID: id, Base: &client.Ref{ID: "1"}, VersionNumber: new(i + 1), VersionName: new("v" + id)})
	}
	for name, c := range map[string]struct {
		config facts
		want   string
	}{
		"name":         {facts{}, "1"},
		"latest":       {facts{Latest: schema.Known(true)}, "3"},
		"number":       {facts{VersionNumber: schema.Known[int64](2)}, "2"},
		"version name": {facts{VersionName: schema.Known("v3")}, "3"},
	} {
		got := lookup.Where(all, func(version compute.Template) bool { return c.config.wantsVersion(version, all) })
		if len(got) != 1 || got[0].ID != c.want {
			t.Errorf("%s: got %v, want version %s", name, got, c.want)
		}
	}
}

func TestANewTemplateNeedsItsVM(t *testing.T) {
	for name, c := range map[string]struct {
		config model
		want   string
	}{
		"with a VM": {model{Name: schema.Known("a"), VMID: schema.Unknown[string]()}, ""},
		"without":   {model{Name: schema.Known("a")}, "Missing source VM"},
	} {
		var d schema.Diagnostics
		Resource.PlanChange(t.Context(), nil, declared.Store(c.config), lifecycle.State{}, &d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}
