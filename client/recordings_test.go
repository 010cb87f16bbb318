package client_test

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
)

func recorded[T any](t *testing.T, name string) T {
	t.Helper()
	dir := os.Getenv("ZVIRT_RECORDINGS")
	if dir == "" {
		t.Skip("ZVIRT_RECORDINGS is not set")
	}
	var object T
	raw, err := os.ReadFile(filepath.Join(dir, "recordings", name+".xml"))
	if err == nil {
		err = xml.Unmarshal(raw, &object)
	}
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return object
}

func same(t *testing.T, got []any, want ...any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRecordedVMs(t *testing.T) {
	vm := recorded[compute.VM](t, "vm_up")
	same(t, []any{*vm.Name, vm.Status, *vm.Memory, *vm.MaximumMemory, *vm.Sockets, *vm.OSType, vm.Boot.Devices,
		*vm.TimeZone, *vm.Placement.Affinity, vm.Source(), vm.HasNextRun, vm.SerialConsole == nil},
		"rhel7s", compute.VMUp, int64(3<<30), int64(4<<30), int64(4), "rhel_7x64", []string{"hd", "cdrom"},
		"Europe/Warsaw", "migratable", compute.BlankTemplateID, false, true)
	same(t, []any{
		recorded[compute.VM](t, "vm_up_all_content").SerialConsole != nil, recorded[compute.VM](t, "vm_up_next_run_exists").HasNextRun,
		recorded[compute.VM](t, "vm_up_next_run_exists_older").HasNextRun,
		recorded[compute.VM](t, "vm_put_response_restart_needed").HasNextRun,
		recorded[compute.VM](t, "vm_put_response_no_restart").HasNextRun,
	}, true, true, true, true, false)

	nic := recorded[client.Collection[compute.NIC]](t, "vm_nics_reported_devices").Items[0]
	same(t, []any{*nic.Name, *nic.MAC, *nic.Plugged, len(nic.Addresses()), nic.Addresses()[0].String()},
		"nic1", "56:6f:59:c0:00:14", true, 1, "192.0.2.70")
	attachment := recorded[client.Collection[storage.Attachment]](t, "vm_disk_attachments_up").Items[0]
	same(t, []any{attachment.ID, *attachment.Interface, *attachment.Bootable}, attachment.Disk.ID, "virtio_scsi", true)
}

func TestRecordedInventory(t *testing.T) {
	disk := recorded[client.Collection[storage.Disk]](t, "disks").Items[0]
	same(t, []any{*disk.Alias, *disk.Size, *disk.Format, *disk.ContentType, disk.DomainID()}, "OVF_STORE",
		int64(128<<20), "raw", "ovf_store", "18f2ed09-c043-4709-8c69-b335f1b79506")
	template, cluster := recorded[compute.Template](t, "template"), recorded[site.Cluster](t, "cluster")
	same(t, []any{*template.Name, template.IsBase(), *template.VersionNumber, cluster.Name, cluster.OverCommit,
		cluster.Minor}, "template_cd1", true, int64(1), "Default", int64(100), 3)
	host, domain := recorded[client.Collection[site.Host]](t, "hosts").Items[0],
		recorded[client.Collection[site.StorageDomain]](t, "storage_domains").Items[0]
	same(t, []any{host.CPUs(), host.Memory, host.Status, domain.Type, domain.StorageType, len(domain.DataCenters)},
		int64(4), int64(8200912896), "non_responsive", "data", "nfs", 1)
	host.Threads = 2
	same(t, []any{cluster.CoresOf(host), site.Cluster{ThreadsAsCores: true}.CoresOf(host)}, int64(4), int64(8))
}

func everyItem[T any](t *testing.T, holds func(T) bool, names ...string) {
	t.Helper()
	for _, name := range names {
		items := recorded[client.Collection[T]](t, name).Items
		for i, item := range items {
			if !holds(item) {
				t.Errorf("item %d of %s is %+v", i, name, item)
			}
		}
		if len(items) == 0 {
			t.Errorf("%s has no items", name)
		}
	}
}

func TestRecordedLists(t *testing.T) {
	everyItem(t, func(vm compute.VM) bool { return vm.Status != "" && vm.Cluster != nil }, "vms_up_and_down", "vms_down_and_unknown")
	everyItem(t, func(nic compute.NIC) bool { return nic.MAC != nil }, "vm_nics_down", "vm_nics_several")
	everyItem(t, func(a storage.Attachment) bool { return a.Disk.ID == a.ID }, "vm_disk_attachments_several", "template_disk_attachments")
	everyItem(t, func(disk client.Ref) bool { return disk.ID != "" }, "vm_snapshot_disks")
	everyItem(t, func(template compute.Template) bool { return template.Base != nil }, "templates", "templates_search_by_vm")
	everyItem(t, func(cluster site.Cluster) bool { return cluster.Major > 0 }, "clusters")
	everyItem(t, func(dc site.DataCenter) bool { return dc.Status != "" }, "data_centers", "data_centers_search_up")
	everyItem(t, func(domain site.StorageDomain) bool { return domain.Status != "" }, "data_center_storage_domains")
	everyItem(t, func(domain site.StorageDomain) bool { return domain.StorageType != "" }, "storage_domains_mixed_types")
	everyItem(t, func(n network.Network) bool { return n.DataCenter != nil }, "networks")
	everyItem(t, func(profile network.VNICProfile) bool { return profile.Network != nil }, "vnic_profiles")
}

func TestRequestHoldsOnlyWhatIsSet(t *testing.T) {
	body, err := xml.Marshal(compute.VM{Settings: compute.Settings{Description: new(""), Cores: new(int64(2)), Lease: &compute.Lease{}}})
	same(t, []any{string(body), err},
		"<vm><description></description><cpu><topology><cores>2</cores></topology></cpu><lease></lease></vm>", nil)
}
