package simulator_test

import (
	"testing"
	"time"

	ovirtlog "github.com/ovirt/go-ovirt-client-log/v3"
	ovirt "github.com/ovirt/go-ovirt-client/v3"

	"terraform-provider-zvirt/simulator"
)

func connect(t *testing.T, sim *simulator.Simulator) ovirt.Client {
	t.Helper()
	client, err := ovirt.New(sim.URL, sim.Username, sim.Password, ovirt.TLS().CACertsFromFile(sim.CAFile), ovirtlog.NewNOOPLogger(), nil)
	check(t, err)
	return client
}

func listed[T any](t *testing.T, want int, list func(...ovirt.RetryStrategy) ([]T, error)) {
	t.Helper()
	items, err := list(ovirt.MaxTries(1))
	if err != nil || len(items) != want {
		t.Errorf("got %d of %T, %v; want %d", len(items), items, err, want)
	}
}

func TestOvirtClientReadsTheInventory(t *testing.T) {
	client := connect(t, start(t, simulator.Options{}))
	listed(t, 1, client.ListDatacenters)
	listed(t, 2, client.ListClusters)
	listed(t, 3, client.ListHosts)
	listed(t, 1, client.ListNetworks)
	listed(t, 1, client.ListVNICProfiles)
	listed(t, 3, client.ListTemplates)
	listed(t, 3, client.ListDisks)
	listed(t, 1, client.ListInstanceTypes)
	if domains, err := client.ListStorageDomains(); err != nil || len(domains) != 3 {
		t.Errorf("got %d domains, %v", len(domains), err)
	}
}

func TestOvirtClientDrivesAVM(t *testing.T) {
	sim := start(t, simulator.Options{OpTime: time.Millisecond})
	client := connect(t, sim)
	// The client waits a second between polls, so the test lets the engine finish first.
	settled := func(err error) {
		t.Helper()
		check(t, err)
		sim.WaitIdle()
	}
	vm, err := client.CreateVM(ovirt.ClusterID(sim.IDs.Cluster), ovirt.TemplateID(sim.IDs.Linux), "web",
		ovirt.NewCreateVMParams().MustWithMemory(2<<30).MustWithInitializationParameters("#cloud-config", "web"))
	settled(err)
	_, err = vm.CreateNIC("nic2", ovirt.VNICProfileID(sim.IDs.VNICProfile), nil)
	settled(err)
	creation, err := client.StartCreateDisk(ovirt.StorageDomainID(sim.IDs.Data), ovirt.ImageFormatCow, 1<<30, nil)
	settled(err)
	disk, err := creation.Wait()
	settled(err)
	_, err = vm.AttachDisk(disk.ID(), ovirt.DiskInterfaceVirtIO, ovirt.CreateDiskAttachmentParams().MustWithActive(true))
	settled(err)
	tag, err := client.CreateTag("prod", ovirt.NewCreateTagParams())
	settled(err)
	settled(vm.AddTag(tag.ID()))
	group, err := client.CreateAffinityGroup(vm.ClusterID(), "apart", nil)
	settled(err)
	settled(group.AddVM(vm.ID()))
	settled(vm.Start())
	addresses, err := vm.WaitForNonLocalIPAddress()
	if err != nil || len(addresses) != 2 {
		t.Errorf("addresses: %v, %v", addresses, err)
	}
	got, _ := sim.VM("web")
	hasParts := len(got.Attachments) == 2 && len(got.Tags) == 1 && len(got.AffinityGroupIDs) == 1
	if got.Status != "up" || got.Memory != 2<<30 || !hasParts || len(got.Initializations) != 1 {
		t.Errorf("the engine holds %+v", got)
	}
	settled(vm.Shutdown(false))
	settled(vm.Remove())
	if vms, disks := sim.VMs(), sim.Disks(); vms != nil || disks != nil {
		t.Errorf("left over: %v, %v", vms, disks)
	}
}
