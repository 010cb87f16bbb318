package main

import (
	"strings"
	"testing"

	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func typeNames[T interface{ TypeName() string }](offered []T) (names []string) {
	for _, each := range offered {
		names = append(names, strings.TrimPrefix(each.TypeName(), "zvirt_"))
	}
	return names
}

func TestEverythingOfferedHasASubcategory(t *testing.T) {
	all := resources.Catalog()
	for _, names := range [][]string{typeNames(all.Resources), typeNames(all.DataSources), typeNames(all.Lists), typeNames(all.Actions)} {
		for _, name := range names {
			if _, err := subcategoryOf(name); err != nil {
				t.Error(err)
			}
		}
	}
	for name, want := range map[string]string{
		"host_network": "Site", "storage_domains": "Site", "qos": "Site", "quota": "Access", "role": "Access",
		"router_nat": "Virtual networks", "sdn_network": "Virtual networks", "vnic_profile": "Networks", "unheard_of": "",
	} {
		if got, _ := subcategoryOf(name); got != want {
			t.Errorf("%s is under %q, want %q", name, got, want)
		}
	}
}

func TestEachVMAttributeHasOneSubject(t *testing.T) {
	entries := ""
	for _, a := range vmAttributes() {
		if a.Unset != schema.Computed {
			entries += "- `" + a.Name + "` (String)\n"
		}
	}
	page, err := arrangeVM("## Schema\n"+entries+"### Read-Only\n", vmAttributes())
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"`name` (String, Required)", "| A change **replaces the resource** | `template_id`", "`disk.bootable`"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q:\n%s", want, page)
		}
	}
	if _, err := arrangeVM("## Schema\n"+entries+"- `novel` (String)\n### Read-Only\n", vmAttributes()); err == nil {
		t.Error("an attribute without a subject was let through")
	}
}
