package engine

import (
	"fmt"
	"time"

	"terraform-provider-zvirt/simulator/compute"
	"terraform-provider-zvirt/simulator/core/model"
)

// SeedFleet adds n running VMs at once, named fleet-0000 and up. Each is a
// thin copy of the template linux, with a 1 GiB disk NAME-data besides.
func (e *Engine) SeedFleet(n int) []VM {
	defer e.Lock()()
	c, linux, hosts := e.InternalCall(), e.store.Templates[IDs.Linux], e.store.HostsOf(e.store.Clusters[IDs.Cluster])
	fleet := make([]VM, n)
	for i := range fleet {
		v := model.NewVM("", fmt.Sprintf("fleet-%04d", i), linux, linux.Cluster)
		boot := e.store.Disks[IDs.LinuxDisk].Copy()
		v.Config, boot.Parent = compute.InheritedSettings(linux), e.store.Disks[IDs.LinuxDisk]
		v.Config.QuotaID = IDs.DefaultQuota
		compute.Install(c, v, []*model.Disk{boot})
		data := seeder{e.store}.seedDisk("", v.Name+"-data", model.GiB)
		model.Attach(&v.Machine, v, data, model.AttachmentSettings{Active: true, Interface: "virtio_scsi"})
		v.Status, v.Initialized, v.Run = model.VMUp, true, model.Run{Started: v.Created, UpSince: time.Now()}
		v.MoveTo(hosts[i%len(hosts)])
		fleet[i] = e.vmView(v)
	}
	return fleet
}
