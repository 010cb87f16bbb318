package search

import (
	"slices"
	"strings"
	"testing"
)

func TestRun(t *testing.T) {
	names := []string{"web_1", "DB", "web-2"}
	fields := Fields[string]{"name": func(name string) []string { return []string{name} }}
	all := Options{Max: -1}
	for _, c := range []struct {
		query   string
		options Options
		want    string
	}{
		{"", all, "web_1 DB web-2"},
		{"eb", all, "web_1 web-2"},
		{"name=db", all, "DB"},
		{"name=db", Options{Max: -1, CaseSensitive: true}, ""},
		{"name=db or name=web* and name=*2", all, "DB web-2"},
		{"name>a", all, ""},
		{"sortby name", all, "DB web-2 web_1"},
		{"sortby colour", all, ""},
		{"page 2", Options{Max: 2}, "web-2"},
		{"page 2", Options{Max: 2, FirstPageOnly: true}, ""},
	} {
		if got := strings.Join(Run(c.query, names, fields, c.options), " "); got != c.want {
			t.Errorf("%q with %+v: got %q, want %q", c.query, c.options, got, c.want)
		}
	}
}

func TestOnlyIDs(t *testing.T) {
	for query, want := range map[string][]string{
		"id=A or id=b":   {"a", "b"},
		"id=a and id=b":  nil,
		"id=a or name=b": nil,
		"id!=a":          nil,
		"":               nil,
	} {
		if got, ok := OnlyIDs(query); !slices.Equal(got, want) || ok != (want != nil) {
			t.Errorf("%q: got %v, %t, want %v", query, got, ok, want)
		}
	}
}
