package lookup

import (
	"path"
	"strings"
	"testing"

	"terraform-provider-zvirt/schema"
)

func TestWildcardsMatchASlash(t *testing.T) {
	for pattern, want := range map[string]bool{
		"*": true, "prod*": true, "*e": true, "prod?edge": true, "*/*": true, "prod[+-/]edge": true,
		"prod": false, "prod[^/]edge": false, "*/*/*": false, `prod\?edge`: false, "": false,
	} {
		if got := MatchesPattern(schema.Known(pattern), "prod/edge"); got != want {
			t.Errorf("%q: got %v", pattern, got)
		}
	}
}

func FuzzPatternsAreThoseOfPathMatch(f *testing.F) {
	for _, pattern := range []string{"", "**", "w*-?", `web\-[0-9]`, `[^\]a]*`, "*[*]", "веб-?"} {
		for _, name := range []string{"", "web-1", "]", "a*", "веб-я"} {
			f.Add(pattern, name)
		}
	}
	f.Fuzz(func(t *testing.T, pattern, name string) {
		want, err := path.Match(pattern, name)
		isComparable := err == nil && !strings.Contains(name, "/") && !strings.ContainsRune(pattern+name, '\uFFFD')
		if isComparable && MatchesPattern(schema.Known(pattern), name) != want {
			t.Errorf("%q on %q: want %v", pattern, name, want)
		}
	})
}
