package schema

import "testing"

func TestFieldsNameAttributes(t *testing.T) {
	attr, partAttr := declared.Fields, partSchema.Fields
	some := FieldsOf(attr.Name, attr.Tags, attr.Ports)
	for want, got := range map[string]string{
		"name, tags and port":       some.String(),
		"tags":                      some.Only(attr.Tags, attr.Zone, partAttr.Name).String(),
		"name and port":             some.Without(attr.Tags).String(),
		"name, tags, port and zone": some.With(attr.Name, attr.Zone).String(),
		`port["a"].size`:            At(attr.Ports).Key("a").At(partAttr.Size).String(),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMisusedFieldPanics(t *testing.T) {
	for name, misuse := range map[string]func(){
		"a value":                  func() { FieldsOf(Known("a")) },
		"of the wrong declaration": func() { declared.Pick(model{}, partSchema.Fields.Name) },
	} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%s passes for a field", name)
				}
			}()
			misuse()
		}()
	}
}
