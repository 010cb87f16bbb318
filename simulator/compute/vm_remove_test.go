package compute_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestRemovingAVMDestroysEveryDiskThatIsNotShared(t *testing.T) {
	r := NewRig(t)
	vm, foreign := r.StoppedVM("a", ""), r.NewDisk("")
	shared := r.Create("/disks", DiskBody(IDs.Data, "raw", GiB, XML("shareable", true)))
	r.Create(vm+"/diskattachments", AttachmentBody(foreign, ""))
	r.Attach(vm, shared)
	r.Refused(409, "VM is based from template", "DELETE "+vm+"?detach_only=true", "")
	r.Send("DELETE "+vm, "")
	r.Gone(vm)
	r.Shows(r.Get(foreign), "status", "locked")
	r.Settle()
	r.Gone(foreign)
	r.Shows(r.Get(shared), "status", "ok")
}

func TestDetachOnlyKeepsAClonesDisksUnlessTheyHaveSnapshots(t *testing.T) {
	r := NewRig(t)
	vm := "/vms/" + r.Run("POST /vms?clone=true", VMBody("a", IDs.Linux, "")).ID
	snapshot := r.Create(vm+"/snapshots", XML("snapshot/description", "s"))
	r.Refused(409, "snapshots exist", "DELETE "+vm+"?detach_only=true", "")
	r.Run("DELETE "+snapshot, "")
	r.Run("DELETE "+vm+"?detach_only=true", "")
	r.Equal(len(r.Disks()), 1)
}

func TestDeleteProtectionIsInheritedAndCheckedFirst(t *testing.T) {
	r := NewRig(t)
	r.Run("PUT /templates/"+IDs.Linux, XML("template/delete_protected", true))
	vm := r.RunningVM("a", "")
	r.Refused(409, "[Cannot remove VM. Delete protection is enabled.", "DELETE "+vm+"?force=true", "")
	r.Run("PUT "+vm, XML("vm/delete_protected", false))
	r.Refused(409, "VM is running.", "DELETE "+vm+"?force=true", "")
}
