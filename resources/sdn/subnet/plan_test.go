package subnet

import (
	"testing"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

const id = "0a1b2c3d-0000-4000-8000-00000000000a"

func TestOnlyWhatIsWrittenIsJudged(t *testing.T) {
	via := func(gateway string) model {
		return model{NetworkID: schema.Known(id), CIDR: schema.Known("10.0.0.0/24"), GatewayIP: schema.Known(gateway)}
	}
	for name, c := range map[string]struct {
		prior, config model
		want          string
	}{
		"sound":           {via("10.0.0.1"), via("10.0.0.2"), ""},
		"outside":         {via("10.0.0.1"), via("10.9.0.1"), "Invalid value for gateway_ip"},
		"outside already": {via("10.9.0.1"), via("10.9.0.1"), ""},
	} {
		var d schema.Diagnostics
		Resource.PlanChange(t.Context(), nil, declared.Store(c.config), lifecycle.State{Data: declared.Store(c.prior)}, &d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}
