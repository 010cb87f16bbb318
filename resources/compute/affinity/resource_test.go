package affinity

import (
	"testing"

	"terraform-provider-zvirt/schema"
)

func TestRulesComeBackFromTheirRequest(t *testing.T) {
	for name, c := range map[string]struct {
		want schema.Value[rule]
	}{
		"none":           {},
		"together":       {schema.Known(rule{schema.Known(positive), schema.Known(false)})},
		"strictly apart": {schema.Known(rule{schema.Known(negative), schema.Known(true)})},
	} {
		if got := ruleFromEngine(*ruleToEngine(c.want)); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
