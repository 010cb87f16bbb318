package compute_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestTheStoredAndTheCurrentCDAreSeparate(t *testing.T) {
	r := NewRig(t)
	iso := r.Create("/disks", DiskBody(IDs.Data, "raw", MiB, XML("content_type", "iso")))
	vm := r.RunningVM("a", "")
	drive, insert := vm+"/cdroms/"+IDs.Blank, XML("cdrom", Ref("file", iso))
	r.Run("PUT "+drive, insert)
	r.Shows(r.Get(drive), "file/@id", IDOf(iso))
	r.Shows(r.Get(drive+"?current=true"), "file/@id", "")
	r.Shows(r.Run("PUT "+drive+"?current=true", insert), "file/@id", IDOf(iso))
	r.Refused(400, "Invalid ISO image path", "PUT "+drive, XML("cdrom", Ref("file", IDs.LinuxDisk)))
	r.Refused(409, "attached as CDROM", "DELETE "+iso, "")
	r.Refused(409, "not supported for ISO disks", "PUT "+iso, XML("disk/alias", "x"))
	r.Run("POST "+vm+"/stop", Action)
	r.Refused(409, "because the VM is in Down status", "PUT "+drive+"?current=true", insert)
}
