package router

import (
	"strings"
	"testing"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

func TestWhichChangesNeedOVN(t *testing.T) {
	host := Chassis{schema.Known("host"), schema.Known[int64](1)}
	gateway := func(network string, hosts ...Chassis) model {
		return model{Gateway: schema.Known(Gateway{NetworkID: schema.Known(network), Chassis: schema.SetOf(hosts)})}
	}
	for name, c := range map[string]struct {
		prior, planned model
		want           bool
	}{
		"bare gateway":    {model{}, gateway("a"), false},
		"placed gateway":  {model{}, gateway("a", host), true},
		"unchanged":       {gateway("a", host), gateway("a", host), false},
		"moved":           {gateway("a", host), gateway("b", host), true},
		"chassis removed": {gateway("a", host), gateway("a"), true},
		"gateway removed": {gateway("a", host), model{}, false},
	} {
		if got := writesChassis(&lifecycle.Change[model]{Prior: c.prior, Planned: c.planned}); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAn1xStateTellsWhatToImport(t *testing.T) {
	var d schema.Diagnostics
	if from1x(lifecycle.Stored{"id": []byte(`"r"`)}, &d); len(d) > 0 {
		t.Errorf("a bare router gives %v", d)
	}
	from1x(lifecycle.Stored{"id": []byte(`"r"`), "interface": []byte(`[{"subnet_id": "s"}]`)}, &d)
	if len(d) != 1 || !strings.Contains(d[0].Detail, "zvirt_router_interface  r/s") {
		t.Errorf("got %v", d)
	}
}
