package live

import (
	"maps"
	"regexp"
	"slices"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/compute/vm"
	"terraform-provider-zvirt/schema"
)

// ofTheSDN has only the opt-in tests of sdn_test.go and sdn_router_test.go.
var ofTheSDN = []string{
	"zvirt_sdn_network", "zvirt_subnet", "zvirt_router", "zvirt_router_interface", "zvirt_router_nat",
	"zvirt_load_balancer", "zvirt_security_group", "zvirt_security_group_rule", "nic.sdn_port",
}

// ofLives are the attributes that a life sets instead.
var ofLives = []string{"source_vm_id", "source_snapshot_id", "initialization.custom_script_wo", "initialization.custom_script_wo_version"}

func covers[Offered interface{ TypeName() string }, Case any](t *testing.T, noun string, offered []Offered,
	tried []Case, kind func(Case) string) {
	for _, each := range offered {
		name := each.TypeName()
		isElsewhere := slices.Contains(slices.Concat(ofTheSDN, ofRestoring, ofLUNs), name) ||
			noun != "resource" && slices.Contains(ofTheSite, name)
		if !isElsewhere && !slices.ContainsFunc(tried, func(c Case) bool { return kind(c) == name }) {
			t.Errorf("the %s %s has no live case", noun, name)
		}
	}
}

func TestAllOfTheCatalogHasACase(t *testing.T) {
	all := resources.Catalog()
	covers(t, "resource", all.Resources, cases.Lives(), func(l cases.Life) string { return l.Type })
	covers(t, "data source", all.DataSources, lookups, func(l lookup) string { return l.kind })
	covers(t, "action", all.Actions, actions, func(a action) string { return a.kind })
	listed := slices.AppendSeq(kindsIn(cases.Estate), maps.Keys(lists))
	covers(t, "list", all.Lists, listed, func(kind string) string { return kind })
}

func TestEveryVMAttributeHasACase(t *testing.T) {
	for _, attribute := range vm.Resource.Object().Attributes() {
		var text string
		for _, c := range cases.Settings {
			if c.Attribute == attribute.Name {
				text += c.After + "\n"
			}
		}
		isSetIn(t, text, attribute.Name, attribute)
	}
}

func isSetIn(t *testing.T, text, path string, attribute *schema.Attribute) {
	if attribute.Unset == schema.Computed || slices.Contains(ofTheSDN, path) {
		return
	}
	if slices.Contains(ofLives, path) {
		for _, life := range cases.Lives() {
			text += life.Text()
		}
	}
	if !regexp.MustCompile(`\b` + attribute.Name + ` +[={]`).MatchString(text) {
		t.Errorf("no row of cases.Settings sets %s", path)
	}
	if nested := attribute.Nested(); nested != nil {
		for _, inner := range nested.Attributes() {
			isSetIn(t, text, path+"."+inner.Name, inner)
		}
	}
}
