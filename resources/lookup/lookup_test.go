package lookup

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/schema"
)

const id = "0a1b2c3d-0000-4000-8000-00000000000a"

func TestFind(t *testing.T) {
	all := []Candidate{{ID: "1", Name: "web"}, {ID: "2", Name: "web"}, {ID: "3", Name: "db"}}
	for name, c := range map[string]struct {
		query   Query
		listing error
		want    string
	}{
		"by name":          {Query{Name: "db"}, nil, "3 <nil>"},
		"by id":            {Query{ID: "2"}, nil, "2 <nil>"},
		"namesakes":        {Query{Name: "web", Cure: "Give its id."}, nil, `2 are named "web". Give its id.`},
		"other case first": {Query{Name: "WEB"}, nil, "There are:\n\n  \"web\" (1)"},
		"unknown id":       {Query{Noun: "VM", ID: "4"}, nil, "no VM that this user can see has the id 4"},
		"failed listing":   {Query{Name: "db"}, errors.New("refused"), " refused"},
	} {
		found, err := Find(c.query, all, c.listing, func(c Candidate) Candidate { return c })
		if got := fmt.Sprintf("%s %v", found.ID, err); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSplitID(t *testing.T) {
	for text, want := range map[string][]string{
		strings.ToUpper(id) + "/A/b": {id, "A/b"}, id: nil, id + "/": nil, "web/a": nil,
	} {
		if got, err := SplitID(text, "VM_ID/NAME"); !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestScoped(t *testing.T) {
	for name, c := range map[string]struct {
		scope, id, name string
	}{
		"a/b":               {"", "", "a/b"},
		strings.ToUpper(id): {"", id, strings.ToUpper(id)},
		id + "/web":         {id, "", "web"},
	} {
		if scope, query := Scoped("network", name, "DATACENTER_ID"); scope.Get() != c.scope || query.ID != c.id || query.Name != c.name {
			t.Errorf("%s: got %v, %v", name, scope, query)
		}
	}
}

func TestKeyIsEitherNameOrID(t *testing.T) {
	for name, c := range map[string]struct {
		config Key
		want   string
	}{
		"id":                {Key{ID: schema.Known(id)}, ""},
		"one not known yet": {Key{schema.Unknown[string](), schema.Known("web")}, ""},
		"both":              {KeyOf(id, "web"), "Give either name or id"},
		"neither":           {Key{}, "Give either name or id"},
	} {
		var d schema.Diagnostics
		c.config.Validate(&d)
		if c.want == "" && len(d) > 0 || c.want != "" && (len(d) != 1 || d[0].Summary != c.want) {
			t.Errorf("%s: got %v, want %q", name, d, c.want)
		}
	}
}

func TestFoundIsSortedByNameAndThenID(t *testing.T) {
	found := FoundOf([]Key{KeyOf("3", "b"), KeyOf("1", "b"), KeyOf("2", "a")}, func(k Key) Key { return k })
	if got := found.IDs.Items(); !slices.Equal(got, []string{"2", "1", "3"}) {
		t.Errorf("got %v", got)
	}
}
