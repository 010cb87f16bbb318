package profile

import (
	"testing"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

func TestValidation(t *testing.T) {
	one := schema.Known[int64](1)
	for name, c := range map[string]struct {
		config Limits
		want   string
	}{
		"apart":           {Limits{IOPS: one, ReadThroughput: one}, ""},
		"empty":           {Limits{}, "No limit set"},
		"total and reads": {Limits{IOPS: one, ReadIOPS: one}, "Contradictory limits"},
	} {
		var d schema.Diagnostics
		validate(model{IOTune: schema.Known(c.config)}, &d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}

func TestEveryLimitIsSentInTheEnginesUnitAndComesBack(t *testing.T) {
	want := Limits{ReadIOPS: schema.Known[int64](7), Throughput: schema.Known[int64](3 << 20)}
	var qos site.QoS
	var got Limits
	linkLimits(mapping.ToEngine, &want, &qos)
	linkLimits(mapping.FromEngine, &got, &qos)
	if got != want || client.Value(qos.Throughput) != 3 || qos.IOPS == nil {
		t.Errorf("got %v by way of %v", got, qos)
	}
}
