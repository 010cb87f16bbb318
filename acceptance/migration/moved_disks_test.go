package migration

import (
	"fmt"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

func TestMovedVMWithDiskBlocksIsTakenOnTrustOnlyIfNothingIsWritten(t *testing.T) {
	w := harness.New(t)
	vm := byhand.RunningVM(w, "web")
	data := byhand.Disk(w, vm, "data")
	writeForeignState(w, harness.Address,
		foreign("ovirt_vm.web", `{"id": %q, "name": "web", "cluster_id": %q, "template_id": %q}`, vm, w.Sim.IDs.Cluster, w.Sim.IDs.Linux))
	manifest := func(gib int, more string) string {
		return movedBlock("ovirt_vm.web", "zvirt_vm.web") + tf.LinuxVM("web", tf.OneNIC, `restart_policy = "never"`, more,
			tf.Block("disk_attachment", `alias = "boot"`, `bootable = true`, fmt.Sprintf("size = %d * local.GiB", gib)),
			tf.Block("disk_attachment", fmt.Sprintf("disk_id = %q", data), `interface = "virtio"`))
	}
	w.Plan(manifest(11, "")).Omits("taken on trust")
	w.Plan(manifest(10, `comment = "new"`)).Omits("taken on trust")
	untouched := w.Watch()
	w.Apply(manifest(10, "")).Says("taken on trust", "0 added, 1 changed, 0 destroyed")
	untouched()
}

func TestKindsOfTheOVirtProvidersFirstLineMove(t *testing.T) {
	w := harness.New(t)
	ids, vm := w.Sim.IDs, byhand.VM(w, "web", w.Sim.IDs.Linux, "")
	network := w.ByHand("POST", "/networks", fmt.Sprintf(`<network><name>lan</name><data_center id=%q/></network>`, ids.DataCenter))
	profile := w.ByHand("POST", "/vnicprofiles", fmt.Sprintf(`<vnic_profile><name>guests</name><network id=%q/></vnic_profile>`, network))
	snapshot := w.ByHand("POST", "/vms/"+vm+"/snapshots", `<snapshot><description>before</description></snapshot>`)
	transfer := func(name, source string) foreignInstance {
		return foreign("ovirt_image_transfer."+name,
			`{"id": %q, "disk_id": %[1]q, "alias": %q, "source_url": %q, "storage_domain_id": %q, "sparse": true}`,
			w.ByHand("POST", "/disks", byhand.DiskXML(name)), name, source, ids.Data)
	}
	gone := w.Sim.URL + "/a.raw" // which serves no image
	w.WriteFile("a.raw", harness.ImageBytes("one"))
	writeForeignState(w, harness.Address,
		transfer("local", "file://"+w.Path("a.raw")), transfer("remote", gone), transfer("plain", gone),
		foreign("ovirt_network.lan", `{"id": %q, "name": "lan", "datacenter_id": %q, "vlan_id": 0, "mtu": 0}`, network, ids.DataCenter),
		foreign("ovirt_vnic_profile.guests", `{"id": %q, "name": "guests", "network_id": %q, "migratable": false}`, profile, network),
		foreign("ovirt_snapshot.before", `{"id": "%s:%s", "vm_id": %[1]q, "description": "before", "save_memory": true}`, vm, snapshot))
	untouched := w.Watch()
	w.Apply(tf.Image("data", "local", fmt.Sprintf("source_file = %q", w.Path("a.raw")))+
		tf.Image("data", "remote", fmt.Sprintf("source_url = %q\nsha256 = sha256(\"one\")", gone))+
		tf.DataDisk("plain")+tf.Network("lan", "lan")+
		tf.Resource("zvirt_vnic_profile", "guests", `name = "guests"`, "network_id = zvirt_network.lan.id")+
		tf.Resource("zvirt_snapshot", "before", fmt.Sprintf("vm_id = %q", vm), `description = "before"`, "persist_memorystate = true")+
		movedBlock("ovirt_image_transfer.local", "zvirt_image.local")+movedBlock("ovirt_image_transfer.remote", "zvirt_image.remote")+
		movedBlock("ovirt_image_transfer.plain", "zvirt_disk.plain")+movedBlock("ovirt_network.lan", "zvirt_network.lan")+
		movedBlock("ovirt_vnic_profile.guests", "zvirt_vnic_profile.guests")+movedBlock("ovirt_snapshot.before", "zvirt_snapshot.before"),
	).Says("taken on trust", "0 added, 2 changed, 0 destroyed")
	untouched()
}
