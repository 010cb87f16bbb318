package access

import "testing"

func TestFullName(t *testing.T) {
	for name, c := range map[string]struct {
		principal Principal
		want      string
	}{
		"user":         {Principal{Name: "Anna", Login: "anna", Directory: &Directory{"corp"}}, "anna@corp"},
		"group":        {Principal{Name: "dev", Directory: &Directory{"corp"}}, "dev@corp"},
		"no directory": {Principal{Name: "Everyone"}, "Everyone"},
	} {
		if got := c.principal.FullName(); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
