package schema

import (
	"strings"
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
		"name": "Changes in place.", "patience": "A change updates only the Terraform state.", "card": "Changes while the VM runs.",
		"cable": "Changes while the VM runs.", "model": "A change **needs a restart**.", "serial": "",
	}, described); diff != "" {
		t.Error(diff)
	}
}

func TestDescriptionsSayWhatRemovingTheLineDoes(t *testing.T) {
	type machine struct {
		Memory, Comment, Console, Groups, Cluster String
		Sound, Open                               Bool
	}
	declared := Declare("", func(m *machine) Fields {
		return Fields{
			Attr(&m.Memory, "memory", "", Inherited), Attr(&m.Comment, "comment", "", Unmanaged),
			Attr(&m.Console, "console", "Removing the line gives VNC.", Unmanaged), Attr(&m.Groups, "groups", "All if unset.", Unmanaged),
			Attr(&m.Sound, "sound", "", Unmanaged), Attr(&m.Open, "open", "", Unmanaged, ClearsTo(true)),
			Attr(&m.Cluster, "cluster", "", StateOnly, Described("It moves.")),
		}
	})
	described := map[string]string{}
	for _, a := range declared.Wire(true).Attributes {
		described[a.Name] = strings.TrimSuffix(a.Description, " Changes in place.")
	}
	if diff := cmp.Diff(map[string]string{
		"memory": "Removing the line keeps the value.", "comment": "Removing the line clears it.",
		"console": "Removing the line gives VNC.", "groups": "All if unset. Removing the line resets it.",
		"sound": "Removing the line sets it to `false`.", "open": "Removing the line sets it to `true`.", "cluster": "It moves.",
	}, described); diff != "" {
		t.Error(diff)
	}
}
