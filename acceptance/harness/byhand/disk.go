package byhand

import (
	"fmt"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator/engine"
)

// Disk makes a disk of 1 GiB, attaches it, and returns its id.
func Disk(w *harness.Workspace, vmID, alias string) string {
	id := w.ByHand("POST", "/disks", DiskXML(alias))
	w.ByHand("POST", "/vms/"+vmID+"/diskattachments", AttachmentXML(id))
	return id
}

// Attach attaches a disk to a VM.
func Attach(w *harness.Workspace, vm, diskID string) {
	w.ByHand("POST", "/vms/"+w.VM(vm).ID+"/diskattachments", AttachmentXML(diskID))
}

// DiskXML is the request for a disk of 1 GiB.
func DiskXML(alias string) string {
	return fmt.Sprintf(`<disk><alias>%s</alias><format>cow</format><provisioned_size>%d</provisioned_size>`+
		`<storage_domains><storage_domain id="%s"/></storage_domains></disk>`, alias, harness.GiB, engine.IDs.Data)
}

// AttachmentXML is the request that attaches a disk.
func AttachmentXML(diskID string) string {
	return `<disk_attachment><interface>virtio</interface><active>true</active><disk id="` + diskID + `"/></disk_attachment>`
}
