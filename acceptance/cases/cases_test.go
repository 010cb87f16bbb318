package cases

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestOverlayDropsWhatTheEditSets(t *testing.T) {
	got := Overlay("a = 2\nb { y = 2 }", "a = 1", "aa = 1", "b {\nx = 1\n}")
	if want := "aa = 1 a = 2 b { y = 2 }"; strings.Join(strings.Fields(got), " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMismatches(t *testing.T) {
	view, scope := View{"memory": "2147483648", "hosts/host/@id": "a,b"}, OfSimulator().Scope()
	got := view.Mismatches(Facts{"memory": "${2 * local.GiB}", "hosts/host/@id": "b,a", "comment": ""}, scope)
	got = append(got, view.Mismatches(Facts{"memory": "", "name": "${local.boot}"}, scope)...)
	want := []string{`the engine shows memory as "2147483648", want ""`, `the engine shows name as "", want "boot"`}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// The clean-up of a live run goes by the prefix.
func TestEveryNameTakesThePrefix(t *testing.T) {
	topLevel := regexp.MustCompile(`(?m)(?:^|resource "\w+" "\w+" \{ )(?:\t{0,3})(?:name|alias) += "(.*)"`)
	for _, life := range Lives() {
		for _, match := range topLevel.FindAllStringSubmatch(life.Text(), -1) {
			if !strings.HasPrefix(match[1], "${local.prefix}") && match[1] != "bond0" { // a bond goes with its host
				t.Errorf("%s, %s: the name %q lacks the prefix", life.Type, life.Name, match[1])
			}
		}
	}
}
