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
	"principal_id": "zvirt_user", "instance_type_id": "zvirt_instance_type",
	"vlan_id": "no object", "lun_id": "no object", "lun_ids": "no object",
}

// ofTheSite are the references to a part of the site that have no row. One rule, that of resources/site/vacancy, covers
// whatever is in such a part, so each kind of part has rows for only some of its occupants.
var ofTheSite = slices.Concat(
	// These make occupants.
	[]string{
		"zvirt_image.storage_domain_id", "zvirt_template.disk.storage_domain_ids", "zvirt_vm.disk_attachment.storage_domain_id",
		"zvirt_vm_pool.cluster_id",
	},
	// These are settings of a data center, a cluster or a domain, and go with it.
	[]string{
		"zvirt_qos.datacenter_id", "zvirt_quota.datacenter_id", "zvirt_disk_profile.storage_domain_id",
		"zvirt_affinity_group.cluster_id", "zvirt_cpu_profile.cluster_id", "zvirt_sdn_network.cluster_ids",
		"zvirt_network.cluster_ids", "zvirt_network.required_cluster_ids", "zvirt_network.default_route_cluster_ids",
		"zvirt_network.display_cluster_ids", "zvirt_network.gluster_cluster_ids", "zvirt_network.migration_cluster_ids",
	},
	// These name the host that does some work, and hold nothing.
	[]string{"zvirt_lun.host_id", "zvirt_storage_domain.host_id"},
	// The rule does not see these, and leaves them to the engine.
	[]string{
		"zvirt_affinity_group.host_ids", "zvirt_affinity_label.host_ids", "zvirt_vm.placement_policy_host_ids",
		"zvirt_vm.lease_storage_domain_id",
	},
)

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
		if !inRow[kind] {
			t.Errorf("%s is in no row of the table", kind)
		}
	}
	for _, path := range ofTheSite {
		if inRow[path] || declared[path] == "" {
			t.Errorf("%s needs no excuse", path)
		}
		inRow[path] = true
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
