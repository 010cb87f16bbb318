package datacenter

import (
	"testing"

	"terraform-provider-zvirt/schema"
)

func TestNarrowingToADataCenter(t *testing.T) {
	places := Places{OfCluster: map[string]string{"near": "here", "far": "there"}}
	for name, c := range map[string]struct {
		dataCenter, cluster schema.String
		want                bool
	}{
		"no filter":         {want: true},
		"its own":           {schema.Known("here"), schema.Known("near"), true},
		"another":           {dataCenter: schema.Known("there")},
		"another's cluster": {cluster: schema.Known("far")},
	} {
		if got := places.Pass(c.dataCenter, c.cluster, "here"); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
