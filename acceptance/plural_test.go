package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
)

func TestPluralDataSourcesFilterAndSort(t *testing.T) {
	w := harness.New(t)
	ids := w.Sim.IDs
	stopped := handMadeVM(w, "web-b", ids.Linux, "")
	running := handMadeRunningVM(w, "web-a")
	handMadeVM(w, "db", ids.Blank, "")
	w.ByHand("POST", "/vms/"+stopped+"/tags", fmt.Sprintf(`<tag id=%q/>`, w.ByHand("POST", "/tags", `<tag><name>prod</name></tag>`)))
	handMadeDisk(w, running, "logs")
	for range 3 {
		w.ByHand("POST", "/templates", fmt.Sprintf(`<template><name>linux</name><vm id=%q/><version><base_template id=%q/></version></template>`, stopped, ids.Linux))
	}
	cases := []struct{ kind, filter, field, want string }{
		{"vms", ``, "name", "db web-a web-b"},
		{"vms", `name_pattern = "web-?"`, "id", running + " " + stopped},
		{"vms", `status = "up"`, "cluster_id", ids.Cluster},
		{"vms", `tag = "prod"`, "name", "web-b"},
		{"vms", `cluster_id = local.secondary`, "name", ""},
		{"disks", `name_pattern = "[Ol]*"`, "alias", "logs"},
		{"disks", `content_type = "iso"`, "alias", ""},
		{"disks", `storage_domain_id = local.block`, "alias", ""},
		{"hosts", `status = "up"`, "id", ids.Host1 + " " + ids.Host2 + " " + ids.SecondaryHost},
		{"hosts", `cluster_id = upper(local.secondary)`, "name", "host-03.example.com"},
		{"storage_domains", `datacenter_id = local.datacenter`, "name", "block data data2"},
		{"storage_domains", `storage_type = "nfs"`, "name", "data data2"},
		{"templates", `cluster_id = local.secondary`, "name", "Blank linux linux linux linux windows"},
		{"templates", `name_pattern = "lin*"`, "version_number", "1 2 3 4"},
	}
	var manifest strings.Builder
	for i, c := range cases {
		fmt.Fprintf(&manifest, "data \"zvirt_%s\" \"c%d\" {\n%s\n}\n", c.kind, i, c.filter)
		source := fmt.Sprintf("data.zvirt_%s.c%d", c.kind, i)
		manifest.WriteString(resource("terraform_data", fmt.Sprint("c", i),
			fmt.Sprintf(`input = { got = join(" ", %s.%s[*].%s), ids = join(" ", %[1]s.ids) == join(" ", %[1]s.%[2]s[*].id) }`, source, c.kind, c.field)))
	}
	w.Apply(manifest.String())
	for i, c := range cases {
		address := fmt.Sprint("terraform_data.c", i)
		harness.Equal(t, c.kind+" "+c.filter, []string{w.Attr(address, "input.value.got"), w.Attr(address, "input.value.ids")}, []string{c.want, "true"})
	}
}

func TestBytesFunction(t *testing.T) {
	harness.OnBoth(t, func(_ *testing.T, w *harness.Workspace) {
		w.Plan(`output "size" { value = provider::zvirt::bytes("20GiB") }`).Says("size = 21474836480")
		w.PlanFails(`output "size" { value = provider::zvirt::bytes("20GB") }`).Says("ambiguous", `write "20GiB"`)
	})
}
