package storage_test

import (
	"testing"

	"terraform-provider-zvirt/simulator/engine"
	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestAttachmentsAreInactiveUnlessAsked(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", "")
	r.Shows(r.Run("POST "+vm+"/diskattachments", AttachmentBody(r.NewDisk(""), "")), "active", false)
	fresh := XML("disk_attachment", XML("active", true), XML("interface", "virtio"), DiskBody(IDs.Data, "cow", GiB, ""))
	r.Shows(r.Get(r.Create(vm+"/diskattachments", fresh)), "active", true)
	r.SetGuest("a", engine.Guest{IgnoresHotPlug: true})
	r.Shows(r.Get(r.Create(vm+"/diskattachments", fresh)), "active", false)
}

func TestAttachingAndDetachingAreRefused(t *testing.T) {
	r := NewRig(t)
	vm, disk := r.StoppedVM("a", ""), r.NewDisk("")
	add := "POST " + vm + "/diskattachments"
	r.Refused(409, "boot in VM a is already marked as boot", add, AttachmentBody(disk, XML("bootable", true)))
	r.Send("POST "+vm+"/start", Action)
	r.Step()
	r.Refused(409, "Cannot attach Virtual Disk because the VM is in Powering Up status.", add, AttachmentBody(disk, ""))
	r.Settle()
	r.Refused(400, "interface is not supported", add, AttachmentBody(disk, XML("active", true)+XML("interface", "sata")))
	attachment := r.Attach(vm, disk)
	r.Refused(409, "not shareable", "POST "+r.StoppedVM("b", "")+"/diskattachments", AttachmentBody(disk, ""))
	snapshot := r.Create(vm+"/snapshots", XML("snapshot/description", "s"))
	r.Refused(409, "already configured in a snapshot", "DELETE "+attachment, "")
	r.Run("DELETE "+snapshot, "")
	r.Run("DELETE "+attachment, "")
	r.Refused(400, "is not attached to the VM", "DELETE "+attachment, "")
	r.Shows(r.Get(disk), "status", "ok")
}
