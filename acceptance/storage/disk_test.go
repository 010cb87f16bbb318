package storage

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

func diskWith(name string, lines ...string) string {
	return tf.Resource("zvirt_disk", name, append(lines, fmt.Sprintf("alias = %q", name))...)
}

func TestDiskChangesInPlaceExceptForItsFormat(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		odd := diskWith("odd", `storage_domain_id = local.block`, `size = 100000001`, `format = "raw"`, `sparse = false`)
		w.Apply(odd + tf.DataDisk("data"))
		id := w.ID("zvirt_disk.data")
		grown := []string{`storage_domain_id = local.data2`, `size = 2 * local.GiB`, `description = "Данные"`, `wipe_after_delete = true`}
		w.Apply(odd + diskWith("data", append(grown, `backup = "incremental"`)...)).Says("0 to add, 1 to change, 0 to destroy")
		disk := w.Disk(id)
		harness.Equal(t, "changed", []any{disk.DomainID, disk.Size, disk.Backup, disk.Description, disk.WipeAfterDelete},
			[]any{engine.IDs.Data2, 2 * harness.GiB, "incremental", "Данные", true})

		w.Apply(odd + diskWith("data", grown...))
		harness.Equal(t, "backup after its line is removed", w.Disk(id).Backup, "none")
		w.Apply(odd + diskWith("data", append(grown, `format = "raw"`)...)).Says("forces replacement")
		w.Plan(odd + diskWith("data", append(grown, `format = "raw"`, `sparse = false`)...)).Says("true -> false # forces replacement")
		w.Destroy()
	})
}

func TestImpossibleDisksFailAtPlanTime(t *testing.T) {
	w := harness.New(t)
	w.Apply(diskWith("shrunk", `storage_domain_id = local.data`, `size = 2 * local.GiB`) + tf.DataDisk("moved", `format = "raw"`))
	w.Forget()
	errors := w.PlanFails(tf.DataDisk("shrunk")+diskWith("moved", `storage_domain_id = local.block`, `size = local.GiB`)+
		tf.DataDisk("shared", `shareable = true`)+tf.DataDisk("thick", `sparse = false`)+
		diskWith("block", `storage_domain_id = local.block`, `size = local.GiB`, `format = "raw"`)+
		diskWith("nowhere", `storage_domain_id = `+tf.MissingID, `size = local.GiB`), "-json").Told("error")
	for name, says := range map[string]string{
		"shrunk": "cannot shrink", "moved": "block storage", "shared": `needs format = "raw"`, "thick": `needs backup = "incremental"`,
		"block": "block storage", "nowhere": "no such storage domain",
	} {
		if told := errors["zvirt_disk."+name]; !strings.Contains(told, says) {
			t.Errorf("%s: want %q, got %q", name, says, told)
		}
	}
	w.Write(tf.DataDisk("raw", `format = "raw"`, `backup = "incremental"`))
	w.Fails("validate").Says(`needs a disk whose format is "cow"`)
	harness.Equal(t, "writes", w.Writes(), nil)
}

func TestDriftNeverReplacesADisk(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.DataDisk("data", `format = "raw"`))
	id := w.ID("zvirt_disk.data")
	w.ByHand("POST", "/disks/"+id+"/move", `<action><storage_domain id="`+engine.IDs.Block+`"/></action>`) // which makes it cow
	w.Apply(tf.DataDisk("data", `format = "raw"`)).Says("Changed outside Terraform", "0 to add, 1 to change, 0 to destroy")
	harness.Equal(t, "the same disk",
		[]string{w.ID("zvirt_disk.data"), w.Disk(id).DomainID, w.Attr("zvirt_disk.data", "format")}, []string{id, engine.IDs.Data, "cow"})
	w.Apply(tf.DataDisk("data", `format = "cow"`)).Says("No changes").Omits("Changed outside")
}

func TestDiskChangeThatTheEngineDropsIsAnError(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.DataDisk("data"))
	grown := diskWith("data", `storage_domain_id = local.data`, `size = 2 * local.GiB`)
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "PUT"}, Times: 1, FailTask: true})
	w.ApplyFails(grown).Says("accepted the change but did not make it")
	harness.Equal(t, "size in state", w.Attr("zvirt_disk.data", "size"), fmt.Sprint(harness.GiB))
	w.Apply(grown)
}

func TestAttachedDiskIsNotDestroyed(t *testing.T) {
	t.Parallel()
	for _, user := range []string{"administrator", "limited"} {
		t.Run(user, func(t *testing.T) {
			w := harness.New(t)
			if user == "limited" {
				w.AsLimitedUser()
			}
			vm := tf.LinuxVM("web", `power_state = "down"`) // the engine itself would delete the disk of a stopped VM
			w.Apply(vm + tf.DataDisk("data"))
			id := w.ID("zvirt_disk.data")
			byhand.Attach(w, "web", id)
			w.ApplyFails(vm).Says("still attached to VM " + w.VM("web").ID)
			harness.Equal(t, "kept", w.Disk(id).Status, "ok")
			w.ByHand("DELETE", "/vms/"+w.VM("web").ID+"/diskattachments/"+id, "")
			w.Destroy()
		})
	}
}

func TestRaisingCountOnlyAddsAndUpdatesLeaveAttachmentsAlone(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.Apply(tf.Fleet(2, "local.GiB", "a"))
		w.Apply(tf.Fleet(3, "local.GiB", "a")).Says("3 to add, 0 to change, 0 to destroy")
		w.Apply(tf.Fleet(3, "2 * local.GiB", "b")).Says("0 to add, 6 to change, 0 to destroy").Omits("zvirt_disk_attachment.data[0] will")
		harness.Equal(t, "attached and grown",
			[]any{w.Disk("data2").VMIDs, w.Disk("data2").Size}, []any{[]string{w.VM("web2").ID}, 2 * harness.GiB})
		w.Destroy()
	})
}

func TestDroppingTheMiddleDiskTouchesOnlyThatOne(t *testing.T) {
	w := harness.New(t)
	manifest := func(names string) string {
		return tf.LinuxVM("web") + "locals { names = toset(" + names + ") }\n" +
			tf.Resource("zvirt_disk", "data", `for_each = local.names`,
				`alias = each.key`, `storage_domain_id = local.data`, `size = local.GiB`) +
			tf.Resource("zvirt_disk_attachment", "data", `for_each = local.names`,
				`vm_id = zvirt_vm.web.id`, `disk_id = zvirt_disk.data[each.key].id`)
	}
	w.Apply(manifest(`["a", "b", "c"]`))
	vm, dropped := w.VM("web").ID, w.Disk("b").ID
	w.Forget()
	w.Apply(manifest(`["a", "c"]`))
	harness.Equal(t, "writes", w.Writes(), []string{"DELETE /vms/" + vm + "/diskattachments/" + dropped, "DELETE /disks/" + dropped})
	w.Apply(manifest(`["a", "c", "d"]`))
	if added := w.Disk("d"); added.ID == dropped || len(w.VM("web").Attachments) != 4 {
		t.Errorf("the new disk is %+v", added)
	}
}

func TestAttachmentNeverStopsItsVM(t *testing.T) {
	w := harness.New(t)
	manifest := func(lines ...string) string {
		return tf.LinuxVM("web") + tf.DataDisk("data") +
			tf.Resource("zvirt_disk_attachment", "data", append(lines, `vm_id = zvirt_vm.web.id`, `disk_id = zvirt_disk.data.id`)...)
	}
	w.Apply(manifest())
	w.Forget()
	w.ApplyFails(manifest(`interface = "virtio_scsi"`)).Says("The VM is running", "only while the VM is down")
	w.Apply(manifest(`active = false`))
	w.Apply(manifest(`interface = "virtio_scsi"`, `read_only = true`))
	attachment := w.VM("web").Attachments[1]
	harness.Equal(t, "changed while inactive",
		[]any{attachment.Disk.Alias, attachment.Interface, attachment.ReadOnly, attachment.Active, len(w.Power("web"))},
		[]any{"data", "virtio_scsi", true, true, 0})
}

func TestPlanWarnsBeforeARunningVMLosesItsBootDisk(t *testing.T) {
	w := harness.New(t)
	vm := byhand.RunningVM(w, "web")
	boot := tf.Resource("zvirt_disk_attachment", "boot", fmt.Sprintf("vm_id = %q\ndisk_id = %q", vm, w.VM("web").Attachments[0].Disk.ID))
	w.Apply(boot + tf.Import("zvirt_disk_attachment.boot", vm+"/"+w.VM("web").Attachments[0].Disk.ID))
	w.Plan("").Says("A running VM loses its boot disk")
}
