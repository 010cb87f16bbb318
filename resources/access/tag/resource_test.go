package tag

import (
	"testing"

	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

func TestSettingsComeBackFromTheirRequest(t *testing.T) {
	for name, c := range map[string]struct {
		want model
	}{
		"at the top":    {model{Name: schema.Known("a"), Description: schema.Known("")}},
		"below another": {model{Name: schema.Known("a"), Description: schema.Known("b"), ParentID: schema.Known("c")}},
	} {
		request := toEngine(c.want)
		var got model
		link(mapping.FromEngine, &got, &request)
		if changed := declared.Changed(c.want, got); len(changed) > 0 {
			t.Errorf("%s: %s came back otherwise", name, changed)
		}
	}
}
