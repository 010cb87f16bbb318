package permission

import (
	"strings"
	"testing"

	"terraform-provider-zvirt/schema"
)

const id = "0a1b2c3d-0000-4000-8000-00000000000a"

func TestValidation(t *testing.T) {
	all, system := schema.Known(everyone), schema.Known("system")
	for name, c := range map[string]struct {
		config model
		want   string
	}{
		"system":     {model{PrincipalName: all, ObjectType: system}, ""},
		"on a VM":    {model{PrincipalID: schema.Known(id), ObjectType: schema.Known("vm"), ObjectID: schema.Unknown[string]()}, ""},
		"no holder":  {model{}, "Nobody to grant it to"},
		"as a user":  {model{PrincipalName: all, PrincipalType: schema.Known("user")}, "Everyone is a group"},
		"system, id": {model{PrincipalName: all, ObjectType: system, ObjectID: schema.Known(id)}, "The system is no single object"},
		"VM, no id":  {model{PrincipalName: all, ObjectType: schema.Known("vm")}, "Missing object"},
	} {
		var d schema.Diagnostics
		validate(c.config, &d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}

func TestMalformedImportIDs(t *testing.T) {
	for text, want := range map[string]string{"vm/" + id: "must have the form", "pool/" + id + "/" + id: "the type must be one of"} {
		if _, err := importPermission(t.Context(), engine{}, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
