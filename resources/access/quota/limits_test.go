package quota

import (
	"testing"

	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/schema"
)

func TestLimitsComeBackFromGiB(t *testing.T) {
	for name, c := range map[string]struct {
		limit, want schema.Int
	}{
		"whole":    {schema.Known[int64](2 * gib), schema.Known[int64](2 * gib)},
		"fraction": {schema.Known[int64](gib / 2), schema.Known[int64](gib / 2)},
		"zero":     {schema.Known[int64](0), schema.Known[int64](0)},
		"cleared":  {schema.Known[int64](access.Unlimited), schema.Int{}},
		"unset":    {},
	} {
		if got := limitFromEngine(new(inGiB(c.limit)), gib); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestOnlyACertainShortfallFailsThePlan(t *testing.T) {
	for name, c := range map[string]struct {
		config *Shortfall
		want   string
	}{
		"none":    {nil, ""},
		"certain": {&Shortfall{Outlook: schema.Stays}, "error"},
		"open":    {&Shortfall{Outlook: schema.MayClear}, "warning"},
		"shared":  {&Shortfall{Outlook: schema.MayClear, shared: true}, "warning"},
	} {
		var d schema.Diagnostics
		if c.config.Report(&d, nil); d.HasError() != (c.want == "error") || (len(d) == 0) != (c.want == "") {
			t.Errorf("%s: got %v", name, d)
		}
	}
}

func TestGaugeAllowsItsGraceAndWhatIsHeldAlready(t *testing.T) {
	for name, c := range map[string]struct {
		gauge gauge
		want  bool
	}{
		"within the grace":        {gauge{limit: 10, grace: 20, used: 8, wanted: 4}, true},
		"beyond the grace":        {gauge{limit: 10, grace: 20, used: 8, wanted: 5}, false},
		"in place of its own":     {gauge{limit: 10, used: 10, held: 4, wanted: 4}, true},
		"holds more than counted": {gauge{limit: 10, held: 4, wanted: 11}, false},
		"unlimited":               {gauge{limit: access.Unlimited, wanted: 99}, true},
	} {
		if got := c.gauge.fits(); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
