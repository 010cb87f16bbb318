package storage_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestRemovingADiskDoesNotSpareAStoppedVM(t *testing.T) {
	r := NewRig(t)
	vm, first, second := r.RunningVM("a", ""), r.NewDisk(""), r.NewDisk("")
	r.Attach(vm, first)
	attachment := r.Attach(vm, second)
	r.Refused(409, "not down", "DELETE "+first, "")
	r.Run("POST "+vm+"/stop", Action)
	r.Run("DELETE "+first, "")
	r.Run("DELETE "+attachment+"?detach_only=false", "")
	r.Gone(first)
	r.Gone(second)
	r.Equal(len(r.VMAt(vm).Attachments), 1)
}

func TestADiskUpdateAnswersWithOldValuesAndEndsOK(t *testing.T) {
	r := NewRig(t)
	disk, rename := r.NewDisk(XML("alias", "old")), XML("disk/alias", "new")
	r.Shows(r.Failing().Send("PUT "+disk, rename), "alias", "old", "status", "locked")
	r.Refused(409, "The following disks are locked: old.", "PUT "+disk, rename)
	r.Settle()
	r.Shows(r.Get(disk), "alias", "old", "status", "ok")
	attachment := r.Attach(r.RunningVM("a", ""), disk)
	r.Shows(r.Run("PUT "+attachment, XML("disk_attachment/disk", XML("alias", "new"), XML("provisioned_size", 2*GiB))), "active", true)
	r.Shows(r.Get(disk), "alias", "new", "provisioned_size", 2*GiB)

	r.Refused(409, "not down", "PUT "+attachment, XML("disk_attachment/read_only", true))
	r.Refused(400, "must be larger", "PUT "+attachment, XML("disk_attachment", XML("active", false), XML("disk/provisioned_size", GiB)))
	r.Shows(r.Get(attachment), "active", false)
}

func TestFormatAndSizeChangeByThemselves(t *testing.T) {
	r := NewRig(t)
	rounded := r.Create("/disks", DiskBody(IDs.Block, "raw", GiB+1, XML("sparse", false)))
	r.Shows(r.Get(rounded), "provisioned_size", GiB+128*MiB)
	moved := r.Create("/disks", DiskBody(IDs.Data, "raw", GiB, ""))
	r.Run("POST "+moved+"/move", XML("action", Ref("storage_domain", IDs.Block)))
	r.Shows(r.Get(moved), "format", "cow", "storage_domains/storage_domain/@id", IDs.Block)
	vm := r.StoppedVM("a", "")
	r.Attach(vm, rounded)
	r.Create(vm+"/snapshots", XML("snapshot/description", "s"))
	r.Shows(r.Get(rounded), "format", "cow")
}

func TestADiskUpdateIgnoresFormatAndDomain(t *testing.T) {
	r := NewRig(t)
	disk := r.NewDisk("")
	r.Run("PUT "+disk, DiskBody(IDs.Data2, "raw", GiB, XML("sparse", false)))
	r.Shows(r.Get(disk), "format", "cow", "sparse", true, "storage_domains/storage_domain/@id", IDs.Data)
	r.Refused(400, "must be larger", "PUT "+disk, XML("disk/provisioned_size", MiB))
	r.Run("POST "+disk+"/convert", XML("action/disk/format", "raw"))
	r.Shows(r.Get(disk), "format", "raw")
}

func TestAThinDiskMovesOnlyWhereItsTemplateIs(t *testing.T) {
	r := NewRig(t)
	disk, toData2 := "/disks/"+r.VMAt(r.RunningVM("a", "")).Attachments[0].Disk.ID, XML("action", Ref("storage_domain", IDs.Data2))
	r.Refused(400, "does not contain the VM Template", "POST "+disk+"/move", toData2)
	r.Run("POST /disks/"+IDs.LinuxDisk+"/copy", toData2)
	r.Run("POST "+disk+"/move", toData2)
	r.Refused(400, "are the same", "POST "+disk+"/move", toData2)
}

func TestOnlySomeDiskConfigurationsExist(t *testing.T) {
	r := NewRig(t)
	preallocated, incremental := XML("sparse", false), XML("backup", "incremental")
	r.Refused(409, "(RAW Sparse backup-None) is incompatible", "POST /disks", DiskBody(IDs.Block, "raw", GiB, ""))
	r.Refused(409, "(COW Preallocated backup-None)", "POST /disks", DiskBody(IDs.Data, "cow", GiB, preallocated))
	r.Refused(409, "(RAW Sparse backup-Incremental)", "POST /disks", DiskBody(IDs.Data, "raw", GiB, incremental))
	r.Refused(409, "not supported for shareable", "POST /disks", DiskBody(IDs.Data, "cow", GiB, XML("shareable", true)))
	r.Refused(409, "more than 8192 GiB", "POST /disks", DiskBody(IDs.Block, "cow", 8193*GiB, ""))
	r.Refused(409, "Low disk space on Storage Domain data.", "POST /disks", DiskBody(IDs.Data, "raw", 1<<51, preallocated))
	r.NewDisk(preallocated + incremental)
	lun := r.Run("POST /disks", XML("disk/lun_storage/logical_units", `<logical_unit id="36001405"/>`))
	r.Shows(lun, "storage_type", "lun", "status", "", "provisioned_size", "")
}

func TestADirectLUNShowsNoSignOfItsUpdate(t *testing.T) {
	r := NewRig(t)
	lun := r.Create("/disks", XML("disk/lun_storage/logical_units", Ref("logical_unit", IDs.FreeLUN)))
	attachment, change := r.Attach(r.StoppedVM("a", ""), lun), XML("disk_attachment/read_only", true)
	r.Shows(r.Send("PUT "+attachment, change), "read_only", false)
	r.Shows(r.Get(lun), "status", "")
	r.Refused(409, "disks are locked", "PUT "+attachment, change)
	r.Settle()
	r.Shows(r.Get(attachment), "read_only", true)
}
