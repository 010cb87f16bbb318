package contract

import (
	"go/ast"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// callsLeftOut are the client's requests that no case makes, with the reason.
var callsLeftOut = map[string]string{
	"POST /openstacknetworkproviders/*/networks/*/import": "it belongs to the SDN",
}

// refusalsLeftOut are the texts that the client recognises and no case provokes, by the reason.
var refusalsLeftOut = map[string][]string{
	"it would harm the site": {"Low disk space"},
	"it takes work that the provider never starts": {
		"is being cloned", "is being converted", "is being exported", "is being imported", "is being reduced",
		"during a backup operation", "backup operation is currently in progress", "previewing",
		"there are running tasks",
	},
	"no request can be sure to meet it": {
		"OVF data is currently being updated", "is being concurrently removed", "is being hot unplugged",
		"is being set as base", "disk is currently in use", "network is currently in use", "migration is in progress",
		`is in (?i:Restoring State)[\w ]* status`,
	},
}

func wantEveryCall(t *testing.T, met []exchange) {
	var unmade []string
	for _, shape := range readClient(t).calls() {
		if !slices.ContainsFunc(met, func(e exchange) bool {
			matches, _ := path.Match(shape, e.method+" "+e.path) // a malformed shape matches nothing
			return matches
		}) {
			unmade = append(unmade, shape)
		}
	}
	wantExcused(t, unmade, slices.Collect(maps.Keys(callsLeftOut)))
}

func wantEveryRefusal(t *testing.T, met []exchange) {
	var unmet []string
	for _, pattern := range readClient(t).refusals() {
		matcher := regexp.MustCompile(pattern)
		if !slices.ContainsFunc(met, func(e exchange) bool { return matcher.MatchString(e.refusal) }) {
			unmet = append(unmet, pattern)
		}
	}
	wantExcused(t, unmet, slices.Concat(slices.Collect(maps.Values(refusalsLeftOut))...))
}

// wantExcused holds both ways, so that the lists of what is left out cannot go stale.
func wantExcused(t *testing.T, uncovered, excused []string) {
	for _, item := range uncovered {
		if !slices.Contains(excused, item) {
			t.Errorf("no case covers %q: write one against a real engine, or list it as left out", item)
		}
	}
	for _, item := range excused {
		if !slices.Contains(uncovered, item) {
			t.Errorf("%q is listed as left out, but a case covers it or the client no longer has it", item)
		}
	}
}

// refusals returns the patterns by which the client tells faults apart, one for each of their alternatives.
func (files source) refusals() (patterns []string) {
	each(files, func(call *ast.CallExpr, _ ast.Decl) {
		for _, argument := range call.Args {
			switch text := literal(argument, ""); {
			case text != "" && nameOf(call.Fun) == "says":
				patterns = append(patterns, regexp.QuoteMeta(text))
			case text != "" && nameOf(call.Fun) == "anyOf":
				patterns = append(patterns, alternatives(text)...)
			}
		}
	})
	return slices.Compact(slices.Sorted(slices.Values(patterns)))
}

// choice is a group of plain words, such as (removed|moved or copied).
var choice = regexp.MustCompile(`\((\?i:)?([\w ]+(?:\|[\w ]+)+)\)`)

// alternatives spells out a pattern's first choice.
func alternatives(pattern string) (patterns []string) {
	group := choice.FindStringSubmatch(pattern)
	if group == nil {
		return []string{pattern}
	}
	for word := range strings.SplitSeq(group[2], "|") {
		if group[1] != "" {
			word = "(?i:" + word + ")"
		}
		patterns = append(patterns, strings.Replace(pattern, group[0], word, 1))
	}
	return patterns
}
