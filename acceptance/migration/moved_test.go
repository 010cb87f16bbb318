package migration

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

const oVirtAddress = "registry.terraform.io/ovirt/ovirt"

func movedBlock(from, to string) string {
	return fmt.Sprintf("moved {\n  from = %s\n  to = %s\n}\n", from, to)
}

func TestMovedFromTheOVirtProvider(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		ids := w.Sim.IDs
		thin := byhand.RunningVM(w, "thin",
			`<comment>kept</comment><initialization><host_name>thin</host_name><nic_configurations><nic_configuration><name>eth0</name>
			<on_boot>true</on_boot><boot_protocol>static</boot_protocol>
			<ip><address>192.0.2.7</address></ip></nic_configuration></nic_configurations></initialization>`)
		clone, imported := byhand.VM(w, "clone", ids.Linux, "?clone=true"), byhand.VM(w, "imported", ids.Linux, "?clone=true")
		early := byhand.RunningVM(w, "early", `<initialization><host_name>early</host_name></initialization>`)
		data, earlyData := byhand.Disk(w, thin, "data"), byhand.Disk(w, early, "early_data")
		image := w.ByHand("POST", "/disks", byhand.DiskXML("image"))
		writeForeignState(w, oVirtAddress,
			// Its memory was never applied.
			foreign("ovirt_vm.thin",
				`{"id": %q, "name": "thin", "comment": "kept", "cluster_id": %q, "template_id": %q,
				"effective_template_id": %[3]q, "clone": null,
				"status": "down", "memory": 8589934592, "cpu_cores": 0, "os_type": "",
				"placement_policy_host_ids": [], "initialization_hostname": "thin",
				"initialization_nic": [{"name": "eth0", "ipv4": [{"address": "192.0.2.7"}], "ipv6": []}],
				"template_disk_attachment_override": []}`, thin, ids.Cluster, ids.Linux),
			foreign("ovirt_vm.clone",
				`{"id": %q, "name": "clone", "cluster_id": %q, "template_id": %q, "effective_template_id": %q, "clone": true}`,
				clone, ids.Cluster, ids.Linux, ids.Blank),
			foreign("ovirt_vm.imported",
				`{"id": %q, "name": "imported", "cluster_id": %q, "template_id": %q, "effective_template_id": %[3]q, "clone": false}`,
				imported, ids.Cluster, ids.Blank),
			foreign("ovirt_disk.data",
				`{"id": %q, "alias": "data", "storage_domain_id": "", "format": "cow", "size": %d, "sparse": true,
				"total_size": 0, "status": "ok"}`, data, harness.GiB),
			foreign("ovirt_disk_from_image.image",
				`{"id": %q, "alias": "image", "source_file": "a.qcow2", "storage_domain_id": %q, "format": "cow", "sparse": false}`,
				image, ids.Data),
			foreign("ovirt_disk_attachment.data",
				`{"id": %q, "disk_id": %[1]q, "vm_id": %q, "disk_interface": "virtio_scsi", "bootable": false, "active": false}`,
				data, thin),
			foreign("ovirt_nic.thin", `{"id": %q, "vm_id": %q, "name": "nic1", "vnic_profile_id": %q}`,
				w.VM(thin).NICs[0].ID, thin, ids.VNICProfile),
			foreign("ovirt_vm_start.thin", `{"id": %q, "vm_id": %[1]q, "status": "up", "stop_behavior": "shutdown"}`, thin),
			foreign("data.ovirt_blank_template.this", `{"id": %q}`, ids.Blank),
			// The 0.x line: memory in MiB, sizes in GiB, other names and ids.
			foreign("ovirt_vm.early",
				`{"id": %q, "name": "early", "cluster_id": %q, "template_id": %q, "clone": false, "memory": 1024, "cores": 1, "sockets": 1,
				"initialization": [{"host_name": "early", "dns_servers": "", "nic_configuration": []}], "nics": [], "block_device": []}`,
				early, ids.Cluster, ids.Linux),
			foreign("ovirt_disk.early_data",
				`{"id": %q, "name": "early_data", "alias": "", "storage_domain_id": %q, "format": "cow", "size": 1, "sparse": true}`,
				earlyData, ids.Data),
			foreign("ovirt_disk_attachment.early_data",
				`{"id": "%s:%s", "vm_id": %[1]q, "disk_id": %[2]q, "interface": "virtio", "active": true}`, early, earlyData),
		)
		manifest := tf.LinuxVM("thin", tf.OneNIC, `memory = local.GiB`, `power_state = "up"`,
			tf.Block("initialization", `host_name = "thin"`, tf.Block("nic_configuration", `name = "eth0"`, `address = "192.0.2.7"`))) +
			tf.LinuxVM("clone", tf.OneNIC, `clone = true`) +
			tf.LinuxVM("early", tf.OneNIC, `memory = local.GiB`, tf.Block("initialization", `host_name = "early"`)) +
			tf.Resource("zvirt_vm", "imported", `name = "imported"`, `cluster_id = local.cluster`, `template_id = local.blank`, tf.OneNIC) +
			tf.DataDisk("data") + tf.DataDisk("early_data") + tf.DataDisk("image", `sparse = true`) +
			movedBlock("ovirt_disk_from_image.image", "zvirt_disk.image")
		for _, name := range []string{"thin", "clone", "imported", "early"} {
			manifest += movedBlock("ovirt_vm."+name, "zvirt_vm."+name)
		}
		for disk, vm := range map[string]string{"data": "thin", "early_data": "early"} {
			manifest += tf.Resource("zvirt_disk_attachment", disk, "vm_id = zvirt_vm."+vm+".id", "disk_id = zvirt_disk."+disk+".id") +
				movedBlock("ovirt_disk."+disk, "zvirt_disk."+disk) +
				movedBlock("ovirt_disk_attachment."+disk, "zvirt_disk_attachment."+disk)
		}
		w.Write(manifest)
		untouched := w.Watch()

		w.Must("state", "rm", "ovirt_nic.thin", "ovirt_vm_start.thin", "data.ovirt_blank_template.this")
		w.Must("state", "replace-provider", "-auto-approve", oVirtAddress, harness.Address)
		w.Apply(manifest).Says("0 added, 0 changed, 0 destroyed")
		untouched()
		harness.Equal(t, "state", slices.Sorted(maps.Keys(w.State())), []string{
			"zvirt_disk.data", "zvirt_disk.early_data", "zvirt_disk.image",
			"zvirt_disk_attachment.data", "zvirt_disk_attachment.early_data",
			"zvirt_vm.clone", "zvirt_vm.early", "zvirt_vm.imported", "zvirt_vm.thin",
		})
		harness.Equal(t, "the imported clone's origin",
			[]string{w.Attr("zvirt_vm.imported", "template_id"), w.Attr("zvirt_vm.imported", "clone")}, []string{ids.Linux, "true"})
		harness.Equal(t, "comment", w.Attr("zvirt_vm.thin", "comment"), "kept")

		w.Must("destroy", "-auto-approve")
		harness.Equal(t, "what is left", []int{len(w.Sim.VMs()), len(w.Sim.Disks())}, []int{0, 0})
	})
}

func TestMoveThatCannotWorkSaysWhatDoes(t *testing.T) {
	w := harness.New(t)
	id := byhand.RunningVM(w, "web")
	writeForeignState(w, harness.Address, foreign("ovirt_vm_start.web", `{"id": %q, "vm_id": %[1]q}`, id),
		foreign("ovirt_vm.nameless", `{"id": "", "cluster_id": %q}`, engine.IDs.Cluster))
	w.PlanFails(tf.LinuxVM("web")+movedBlock("ovirt_vm_start.web", "zvirt_vm.web")+
		tf.LinuxVM("nameless")+movedBlock("ovirt_vm.nameless", "zvirt_vm.nameless")).
		Says("ovirt_vm_start cannot become a zvirt_vm; only ovirt_vm and zvirt_vm can", "has no valid id")
}

func TestTagAndAffinityGroupMoveFromTheOVirtProvider(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		tag := w.ByHand("POST", "/tags", "<tag><name>web</name><description>Web tier</description></tag>")
		group := w.ByHand("POST", "/clusters/"+engine.IDs.Cluster+"/affinitygroups",
			`<affinity_group><name>web</name><vms_rule><enabled>true</enabled><positive>false</positive>
			<enforcing>true</enforcing></vms_rule></affinity_group>`)
		writeForeignState(w, "registry.terraform.io/ovirt/ovirt",
			foreign("ovirt_tag.web", `{"id": %q, "name": "web", "description": "Web tier"}`, tag),
			foreign("ovirt_affinity_group.web",
				`{"id": %q, "cluster_id": %q, "name": "web", "description": "", "priority": 5, "enforcing": false,
				"hosts_rule": [], "vms_rule": [{"affinity": "negative", "enforcing": true}]}`, group, engine.IDs.Cluster))
		w.Must("state", "replace-provider", "-auto-approve", "registry.terraform.io/ovirt/ovirt", harness.Address)
		w.Forget()
		w.Apply(tf.Resource("zvirt_tag", "web", `name = "web"`, `description = "Web tier"`) +
			tf.Resource("zvirt_affinity_group", "web", `name = "web"`, "cluster_id = local.cluster",
				`vms_rule = { affinity = "negative", enforcing = true }`) +
			tf.Block("moved", "from = ovirt_tag.web", "to = zvirt_tag.web") + "\n" +
			tf.Block("moved", "from = ovirt_affinity_group.web", "to = zvirt_affinity_group.web"),
		).Says("0 added, 0 changed, 0 destroyed")
		harness.Equal(t, "ids", []string{w.ID("zvirt_tag.web"), w.ID("zvirt_affinity_group.web")}, []string{tag, group})
		harness.Equal(t, "priority, which was never sent", w.Attr("zvirt_affinity_group.web", "priority"), "1")
		harness.Equal(t, "writes", w.Writes(), nil)
	})
}

func TestTemplateAndImageMovedFromTheOVirtProvider(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		vm := byhand.VM(w, "builder", w.Sim.IDs.Linux, "")
		made := func(name string) string {
			return w.ByHand("POST", "/templates",
				fmt.Sprintf(`<template><name>%s</name><description>kept</description><vm id=%q/></template>`, name, vm))
		}
		writeForeignState(w, harness.Address,
			foreign("ovirt_template.gold", `{"id": %q, "name": "gold", "description": "kept", "vm_id": %q}`, made("gold"), vm),
			foreign("ovirt_template.imported", `{"id": %q, "name": "imported", "description": "", "vm_id": ""}`, made("imported")),
			foreign("ovirt_disk_from_image.base", `{"id": %q, "alias": "base", "source_file": "a.raw"}`,
				w.ByHand("POST", "/disks", byhand.DiskXML("base"))))
		w.WriteFile("a.raw", harness.ImageBytes("one"))
		manifest := tf.Image("data", "base", `source_file = "a.raw"`) + movedBlock("ovirt_disk_from_image.base", "zvirt_image.base")
		for _, name := range strings.Fields("gold imported") {
			manifest += tf.Template(name, name, fmt.Sprintf("vm_id = %q", vm)) + movedBlock("ovirt_template."+name, "zvirt_template."+name)
		}
		untouched := w.Watch()
		w.Apply(manifest).Says("0 added, 2 changed, 0 destroyed")
		untouched()
	})
}
