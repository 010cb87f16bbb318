package edits

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// lookedUp are the attributes whose ids are of a kind that no resource manages.
var lookedUp = map[string]string{
	"cluster_id": "zvirt_cluster", "cluster_ids": "zvirt_cluster", "required_cluster_ids": "zvirt_cluster",
	"datacenter_id": "zvirt_datacenter", "host_ids": "zvirt_host", "placement_policy_host_ids": "zvirt_host",
	"storage_domain_id": "zvirt_storage_domain", "lease_storage_domain_id": "zvirt_storage_domain",
	"principal_id": "zvirt_user",
	"host_id":      "zvirt_host", "storage_domain_ids": "zvirt_storage_domain",
	"instance_type_id": "zvirt_instance_type",
	"vlan_id":          "no object", "lun_id": "no object",
}

// references lists the attributes with which a manifest can name another object, each with its own name.
func references(prefix string, o *schema.Object) map[string]string {
	found := map[string]string{}
	for _, a := range o.Attributes() {
		switch {
		case a.Unset == schema.Computed:
		case a.Nested() != nil:
			maps.Copy(found, references(prefix+"."+a.Name, a.Nested()))
		case strings.HasSuffix(a.Name, "_id"), strings.HasSuffix(a.Name, "_ids"), a.Name == "tags":
			found[prefix+"."+a.Name] = a.Name
		}
	}
	return found
}

func TestEveryReferenceIsInARow(t *testing.T) {
	managed, declared := map[string]bool{}, map[string]string{}
	for _, resource := range resources.Catalog().Resources {
		managed[resource.TypeName()] = true
		maps.Copy(declared, references(resource.TypeName(), resource.Object()))
	}
	inRow := map[string]bool{}
	for _, p := range Pairs() {
		heldKind, holding := p.Start().in(held).kind, p.Start().in(holder)
		inRow[heldKind], inRow[holding.kind], inRow[heldKind+" by "+holding.kind] = true, true, true
		for _, attribute := range p.through {
			path := holding.kind + "." + attribute
			argument, _, _ := strings.Cut(attribute, ".")
			if inRow[path] = true; declared[path] == "" || len(referredTo(holding.args[argument])) == 0 {
				t.Errorf("the row %s makes no link through %s", p.Name, path)
			}
		}
	}
	for kind := range managed {
		if !inRow[kind] && (kind != macPool || managed["zvirt_cluster"]) { // only a cluster can hold a MAC pool
			t.Errorf("%s is in no row of the table", kind)
		}
	}
	for path, name := range declared {
		if kind, listed := lookedUp[name]; !inRow[path] && (!listed || managed[kind]) {
			t.Errorf("%s can hold another resource, and is in no row of the table", path)
		}
	}
	for _, securable := range access.SecurableTypes() {
		if kind := "zvirt_" + securable; managed[kind] && !inRow[kind+" by "+permission] {
			t.Errorf("a grant on a %s is in no row of the table", kind)
		}
	}
}

func TestEveryRefusalIsOfAnEditThatIsMade(t *testing.T) {
	var names []string
	for _, p := range Pairs() {
		unmade := p.refused
		for _, e := range p.Edits() {
			unmade &^= e
		}
		if unmade != 0 || slices.Contains(names, p.Name) {
			t.Errorf("the row %s is there twice, or refuses an edit that it does not have", p.Name)
		}
		names = append(names, p.Name)
	}
}
