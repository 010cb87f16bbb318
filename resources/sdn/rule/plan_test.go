package rule

import (
	"testing"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

func TestANewRuleMustLimitWhatItSeemsTo(t *testing.T) {
	tcp := func(from, to schema.Int) model {
		group := schema.Unknown[string]()
		return model{GroupID: group, Direction: schema.Known("ingress"), Protocol: schema.Known("tcp"), PortMin: from, PortMax: to}
	}
	for name, c := range map[string]struct {
		config model
		want   string
	}{
		"one port":    {tcp(schema.Known[int64](22), schema.Known[int64](22)), ""},
		"no ports":    {tcp(schema.Int{}, schema.Int{}), ""},
		"end unknown": {tcp(schema.Known[int64](22), schema.Unknown[int64]()), ""},
		"no end":      {tcp(schema.Known[int64](22), schema.Int{}), "Invalid value for port_range_max"},
		"zeros":       {tcp(schema.Known[int64](0), schema.Known[int64](0)), "Invalid value for port_range_min"},
	} {
		var d schema.Diagnostics
		Resource.PlanChange(t.Context(), nil, declared.Store(c.config), lifecycle.State{}, &d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}
