package storage

import (
	"testing"

	"terraform-provider-zvirt/simulator/core/model"
)

func TestWhichConfigurationsEachKindOfStorageTakes(t *testing.T) {
	type settings = model.DiskSettings
	for name, c := range map[string]struct {
		settings    settings
		file, block bool
	}{
		"thin raw":             {settings{Format: "raw", Sparse: true}, true, false},
		"full raw":             {settings{Format: "raw"}, true, true},
		"thin cow":             {settings{Format: "cow", Sparse: true}, true, true},
		"full cow":             {settings{Format: "cow"}, false, false},
		"full cow with backup": {settings{Format: "cow", Backup: "incremental"}, true, true},
		"raw with backup":      {settings{Format: "raw", Backup: "incremental"}, false, false},
		"shareable raw":        {settings{Format: "raw", Shareable: true}, true, true},
		"shareable cow":        {settings{Format: "cow", Sparse: true, Shareable: true}, false, false},
		"8 TiB":                {settings{Format: "raw", Size: 8192 * model.GiB}, true, true},
		"over 8 TiB":           {settings{Format: "raw", Size: 8192*model.GiB + 1}, true, false},
	} {
		for block, want := range map[bool]bool{false: c.file, true: c.block} {
			if err := checkConfiguration(&c.settings, domainOn(block)); (err == nil) != want {
				t.Errorf("%s, on block storage %t: got %v, want it taken: %t", name, block, err, want)
			}
		}
	}
}

func TestTheHostRoundsSizesUp(t *testing.T) {
	for _, c := range []struct {
		format     string
		block      bool
		size, want int64
	}{
		{"raw", false, 1, 4096},
		{"raw", false, 4096, 4096},
		{"cow", true, 4097, 8192},
		{"raw", true, 4097, 128 * model.MiB},
	} {
		d := &model.Disk{Domain: domainOn(c.block)}
		d.Format, d.Size = c.format, c.size
		if roundSize(d); d.Size != c.want {
			t.Errorf("%+v: got %d", c, d.Size)
		}
	}
}

func domainOn(block bool) *model.StorageDomain {
	d := &model.StorageDomain{Volume: new(model.Volume)}
	if block {
		d.LUNs = []model.LUN{{ID: model.IDs.DomainLUN}}
	}
	return d
}
