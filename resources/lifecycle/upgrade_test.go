package lifecycle

import (
	"testing"

	"terraform-provider-zvirt/schema"
)

type thing struct {
	Meta
	Disks, Label schema.String
}

var things = Declare("", func(m *thing) schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Disks, "disks", "", schema.Computed), schema.Attr(&m.Label, "label", "", schema.MaxLength(3)),
	}
})

const thingID = "0a1b2c3d-0000-4000-8000-00000000abcd"

func TestOnlyTheLaterUpgradesRun(t *testing.T) {
	r := &Resource[thing, struct{}]{Schema: things, Upgrades: Upgrades{
		2: func(stored Stored, _ *schema.Diagnostics) { delete(stored, "disks") },
		3: func(stored Stored, _ *schema.Diagnostics) { stored["label"] = stored["caption"] },
	}}
	if plain := new(Resource[thing, struct{}]); r.Version() != 3 || plain.Version() != 2 {
		t.Errorf("the versions are %d and %d", r.Version(), plain.Version())
	}
	raw := []byte(`{"id": "` + thingID + `", "disks": "kept", "caption": "long", "label": "new"}`)
	// A value that our own rules refuse is dropped only from another provider's state.
	for version, want := range map[int64][2]string{0: {"", ""}, 2: {"kept", "long"}, 3: {"kept", "new"}} {
		var d schema.Diagnostics
		m := things.Load(r.UpgradeState(version, raw, &d))
		if got := [2]string{m.Disks.Get(), m.Label.Get()}; got != want || len(d) > 0 {
			t.Errorf("version %d opens as %q, with %v", version, got, d)
		}
	}
}
