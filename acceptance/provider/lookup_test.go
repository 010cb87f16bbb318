package provider

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
)

func TestPluralDataSourcesFilterAndSort(t *testing.T) {
	w := harness.New(t)
	ids := w.Sim.IDs
	stopped := byhand.VM(w, "web-b", ids.Linux, "")
	running := byhand.RunningVM(w, "web-a")
	byhand.VM(w, "db", ids.Blank, "")
	w.ByHand("POST", "/vms/"+stopped+"/tags", fmt.Sprintf(`<tag id=%q/>`, w.ByHand("POST", "/tags", `<tag><name>prod</name></tag>`)))
	byhand.Disk(w, running, "logs")
	for range 3 {
		w.ByHand("POST", "/templates",
			fmt.Sprintf(`<template><name>linux</name><vm id=%q/><version><base_template id=%q/></version></template>`, stopped, ids.Linux))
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
		manifest.WriteString(tf.Resource("terraform_data", fmt.Sprint("c", i),
			fmt.Sprintf(`input = { got = join(" ", %s.%s[*].%s), ids = join(" ", %[1]s.ids) == join(" ", %[1]s.%[2]s[*].id) }`,
				source, c.kind, c.field)))
	}
	w.Apply(manifest.String())
	for i, c := range cases {
		address := fmt.Sprint("terraform_data.c", i)
		harness.Equal(t, c.kind+" "+c.filter,
			[]string{w.Attr(address, "input.value.got"), w.Attr(address, "input.value.ids")}, []string{c.want, "true"})
	}
}

func TestDataSources(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.Apply(tf.LinuxVM("web", tf.OneNIC, `wait_for_ip = "ipv4"`) + tf.LinuxVM("WEB") + tf.DataDisk("data") + `
data "zvirt_datacenter" "x" { name = "Default" }
data "zvirt_cluster" "x" { id = upper(local.secondary) }
data "zvirt_host" "x" { name = "host-02.example.com" }
data "zvirt_storage_domain" "x" { name = "block" }
data "zvirt_template" "x" { name = "linux" }
data "zvirt_vnic_profile" "x" {
  name       = "ovirtmgmt"
  cluster_id = local.cluster
}
data "zvirt_vm" "x" {
  name       = "web"
  depends_on = [zvirt_vm.web, zvirt_vm.WEB]
}
data "zvirt_disk" "x" { id = zvirt_disk.data.id }
`)
		ids := w.Sim.IDs
		for path, want := range map[string]string{
			"datacenter id":               ids.DataCenter,
			"cluster name":                "Secondary",
			"cluster datacenter_id":       ids.DataCenter,
			"host id":                     ids.Host2,
			"host cpus":                   "64",
			"storage_domain storage_type": "iscsi",
			"template id":                 ids.Linux,
			"template disk_aliases":       `["boot"]`,
			"vnic_profile id":             ids.VNICProfile,
			"vm id":                       w.VM("web").ID,
			"vm ip_addresses.0":           w.VM("web").NICs[0].Addresses[0],
			"disk alias":                  "data",
			"disk size":                   fmt.Sprint(harness.GiB),
		} {
			kind, attribute, _ := strings.Cut(path, " ")
			harness.Equal(t, path, w.Attr("data.zvirt_"+kind+".x", attribute), want)
		}
		w.Forget()
		w.PlanFails(`
data "zvirt_cluster" "a" { name = "default" }
data "zvirt_vm" "a" { name = "we*" }
data "zvirt_vm" "b" { name = "x\" or name=\"web" }
data "zvirt_disk" "a" { name = "boot" }
`, "-refresh=false").
			Says(`is named "default"`, `There are: "Default" (`+ids.Cluster,
				`is named "we*"`, `is named "x\" or name=\"web"`, `are named "boot"`)
		harness.Equal(t, "searches for VMs", len(w.Sim.Matching(simulator.Match{Path: "/vms"})), 0)
	})
}
