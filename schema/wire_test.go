package schema

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

func TestDescriptionsSayHowEachSettingChanges(t *testing.T) {
	const live, restart Change = "Changes while the VM runs.", "A change **needs a restart**."
	type card struct{ Cable, Model, Serial String }
	type machine struct {
		Name, Patience String
		Card           Value[card]
	}
	cardSchema := Declare("", func(c *card) Fields {
		return Fields{Attr(&c.Cable, "cable", ""), Attr(&c.Model, "model", "", restart), Attr(&c.Serial, "serial", "", Computed)}
	})
	declared := Declare("", func(m *machine) Fields {
		return Fields{Attr(&m.Name, "name", ""), Attr(&m.Patience, "patience", "", StateOnly), Attr(&m.Card, "card", "", cardSchema, live)}
	})
	described := map[string]string{}
	var collect func([]*tfprotov6.SchemaAttribute)
	collect = func(attributes []*tfprotov6.SchemaAttribute) {
		for _, a := range attributes {
			if described[a.Name] = a.Description; a.NestedType != nil {
				collect(a.NestedType.Attributes)
			}
		}
	}
	collect(declared.Wire(true).Attributes)
	if diff := cmp.Diff(map[string]string{
		"name": "Changes in place.", "patience": "A change only steers the provider.", "card": "Changes while the VM runs.",
		"cable": "Changes while the VM runs.", "model": "A change **needs a restart**.", "serial": "",
	}, described); diff != "" {
		t.Error(diff)
	}
}
