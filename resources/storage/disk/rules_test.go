package disk

import (
	"errors"
	"testing"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/schema"
)

func TestOnlyAHostsRoundingIsHidden(t *testing.T) {
	for name, c := range map[string]struct {
		asked        schema.Int
		actual, want int64
	}{
		"to a sector":  {schema.Known[int64](1000), 1024, 1000},
		"to an extent": {schema.Known[int64](1000), coarsestRounding, 1000},
		"grown":        {schema.Known[int64](1000), 2048, 2048},
		"not asked":    {schema.Int{}, 1024, 1024},
	} {
		if got := ObservedSize(c.asked, &c.actual).Get(); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestShrinking(t *testing.T) {
	for name, c := range map[string]struct {
		config schema.Int
		want   string
	}{
		"larger":  {schema.Known[int64](2048), ""},
		"rounded": {schema.Known[int64](1000), ""},
		"smaller": {schema.Known[int64](512), "A disk cannot shrink"},
	} {
		var d schema.Diagnostics
		RefuseShrinking(&d, nil, "data", c.config, 1024)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}

func TestLayouts(t *testing.T) {
	const refused = "Impossible disk settings"
	cow, raw, yes, no := schema.Known(COW), schema.Known(Raw), schema.Known(true), schema.Known(false)
	for name, c := range map[string]struct {
		config Layout
		want   string
	}{
		"shared raw":        {Layout{Format: raw, Shareable: yes}, ""},
		"shared cow":        {Layout{Format: cow, Shareable: yes}, refused},
		"tracked raw":       {Layout{Format: raw, Backup: schema.Known(Incremental)}, refused},
		"preallocated cow":  {Layout{Format: cow, Sparse: no}, refused},
		"the same, tracked": {Layout{Format: cow, Sparse: no, Backup: schema.Known(Incremental)}, ""},
		"the same, unknown": {Layout{Format: cow, Sparse: no, Backup: schema.Unknown[string]()}, ""},
	} {
		var d schema.Diagnostics
		c.config.Validate(&d, nil)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}

func TestRecycledTwinsAreNeverGuessedAt(t *testing.T) {
	sized := func(id string, size int64) storage.Disk { return storage.Disk{ID: id, Size: &size} }
	for name, c := range map[string]struct {
		bin  []storage.Disk
		want string
	}{
		"alone":    {[]storage.Disk{sized("a", 2048)}, "a"},
		"one fits": {[]storage.Disk{sized("a", 2048), sized("b", 1024)}, "b"},
		"both fit": {[]storage.Disk{sized("a", 1024), sized("b", 1024)}, ""},
	} {
		got, err := newest(Model{Size: schema.Known[int64](1024), StorageDomainID: schema.Unknown[string]()}, c.bin)
		if client.Value(got).ID != c.want || errors.Is(err, errWhichDisk) != (c.want == "") {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}
