package macpool

import (
	"testing"

	"terraform-provider-zvirt/schema"
)

func TestRangesAreJudged(t *testing.T) {
	span := func(from, to string) addressRange { return addressRange{schema.Known(from), schema.Known(to)} }
	low := span("02:00:00:00:00:00", "02:00:00:00:00:0f")
	for name, c := range map[string]struct {
		ranges []addressRange
		want   string
	}{
		"adjacent":        {[]addressRange{low, span("02:00:00:00:00:10", "02:00:00:00:00:10")}, ""},
		"not known yet":   {[]addressRange{{From: low.To, To: schema.Unknown[string]()}}, ""},
		"none":            {nil, "No range"},
		"reversed":        {[]addressRange{{low.To, low.From}}, "Reversed range"},
		"across 03":       {[]addressRange{span("02:ff:ff:ff:ff:ff", "04:00:00:00:00:00")}, "Multicast addresses in a range"},
		"sharing one end": {[]addressRange{low, span("02:00:00:00:00:0f", "02:00:00:00:00:20")}, "Overlapping ranges"},
	} {
		var d schema.Diagnostics
		validate(model{Ranges: schema.SetOf(c.ranges)}, &d)
		var got string
		for _, refusal := range d {
			got += refusal.Summary
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
