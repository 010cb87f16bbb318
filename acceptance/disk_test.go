package acceptance

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/simulator"
)

func diskWith(name string, lines ...string) string {
	return resource("zvirt_disk", name, append(lines, fmt.Sprintf("alias = %q", name))...)
}

func TestDiskChangesInPlaceExceptForItsFormat(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		odd := diskWith("odd", `storage_domain_id = local.block`, `size = 100000001`, `format = "raw"`, `sparse = false`)
		w.Apply(odd + dataDisk("data"))
		id := w.ID("zvirt_disk.data")
		grown := []string{`storage_domain_id = local.data2`, `size = 2 * local.GiB`, `description = "Данные"`, `wipe_after_delete = true`}
		w.Apply(odd + diskWith("data", append(grown, `backup = "incremental"`)...)).Says("0 to add, 1 to change, 0 to destroy")
		disk := w.Disk(id)
		harness.Equal(t, "changed", []any{disk.DomainID, disk.Size, disk.Backup, disk.Description, disk.WipeAfterDelete}, []any{ids.Data2, 2 * gib, "incremental", "Данные", true})

		w.Apply(odd + diskWith("data", grown...))
		harness.Equal(t, "backup after its line is removed", w.Disk(id).Backup, "none")
		w.Apply(odd + diskWith("data", append(grown, `format = "raw"`)...)).Says("forces replacement")
		w.Plan(odd + diskWith("data", append(grown, `format = "raw"`, `sparse = false`)...)).Says("true -> false # forces replacement")
		w.Destroy()
	})
}

func TestImpossibleDisksFailAtPlanTime(t *testing.T) {
	w := harness.New(t)
	w.Apply(diskWith("shrunk", `storage_domain_id = local.data`, `size = 2 * local.GiB`) + dataDisk("moved", `format = "raw"`))
	w.Forget()
	errors := w.PlanFails(dataDisk("shrunk")+diskWith("moved", `storage_domain_id = local.block`, `size = local.GiB`)+
		dataDisk("shared", `shareable = true`)+dataDisk("thick", `sparse = false`)+
		diskWith("block", `storage_domain_id = local.block`, `size = local.GiB`, `format = "raw"`)+
		diskWith("nowhere", `storage_domain_id = `+missingID, `size = local.GiB`), "-json").Told("error")
	for name, says := range map[string]string{
		"shrunk": "cannot shrink", "moved": "block storage", "shared": `needs format = "raw"`, "thick": `needs backup = "incremental"`,
		"block": "block storage", "nowhere": "no such storage domain",
	} {
		if told := errors["zvirt_disk."+name]; !strings.Contains(told, says) {
			t.Errorf("%s: want %q, got %q", name, says, told)
		}
	}
	w.Write(dataDisk("raw", `format = "raw"`, `backup = "incremental"`))
	w.Fails("validate").Says(`needs a disk whose format is "cow"`)
	harness.Equal(t, "writes", w.Writes(), nil)
}

func TestDriftNeverReplacesADisk(t *testing.T) {
	w := harness.New(t)
	w.Apply(dataDisk("data", `format = "raw"`))
	id := w.ID("zvirt_disk.data")
	w.ByHand("POST", "/disks/"+id+"/move", `<action><storage_domain id="`+ids.Block+`"/></action>`) // which makes it cow
	w.Apply(dataDisk("data", `format = "raw"`)).Says("Changed outside Terraform", "0 to add, 1 to change, 0 to destroy")
	harness.Equal(t, "the same disk", []string{w.ID("zvirt_disk.data"), w.Disk(id).DomainID, w.Attr("zvirt_disk.data", "format")}, []string{id, ids.Data, "cow"})
	w.Apply(dataDisk("data", `format = "cow"`)).Says("No changes").Omits("Changed outside")
}

func TestDiskChangeThatTheEngineDropsIsAnError(t *testing.T) {
	w := harness.New(t)
	w.Apply(dataDisk("data"))
	grown := diskWith("data", `storage_domain_id = local.data`, `size = 2 * local.GiB`)
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "PUT"}, Times: 1, FailTask: true})
	w.ApplyFails(grown).Says("accepted the change but did not make it")
	harness.Equal(t, "size in state", w.Attr("zvirt_disk.data", "size"), fmt.Sprint(gib))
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
			vm := linuxVM("web", `power_state = "down"`) // the engine itself would delete the disk of a stopped VM
			w.Apply(vm + dataDisk("data"))
			id := w.ID("zvirt_disk.data")
			attachByHand(w, "web", id)
			w.ApplyFails(vm).Says("still attached to VM " + w.VM("web").ID)
			harness.Equal(t, "kept", w.Disk(id).Status, "ok")
			w.ByHand("DELETE", "/vms/"+w.VM("web").ID+"/diskattachments/"+id, "")
			w.Destroy()
		})
	}
}

func fleet(count int, size, comment string) string {
	return fmt.Sprintf(`
resource "zvirt_vm" "web" {
  count       = %[1]d
  name        = "web${count.index}"
  cluster_id  = local.cluster
  template_id = local.linux
  comment     = %[3]q
}
resource "zvirt_disk" "data" {
  count             = %[1]d
  alias             = "data${count.index}"
  storage_domain_id = local.data
  size              = %[2]s
}
resource "zvirt_disk_attachment" "data" {
  count   = %[1]d
  vm_id   = zvirt_vm.web[count.index].id
  disk_id = zvirt_disk.data[count.index].id
}
`, count, size, comment)
}

func TestRaisingCountOnlyAddsAndUpdatesLeaveAttachmentsAlone(t *testing.T) {
	harness.OnBoth(t, func(t *testing.T, w *harness.Workspace) {
		w.Apply(fleet(2, "local.GiB", "a"))
		w.Apply(fleet(3, "local.GiB", "a")).Says("3 to add, 0 to change, 0 to destroy")
		w.Apply(fleet(3, "2 * local.GiB", "b")).Says("0 to add, 6 to change, 0 to destroy").Omits("zvirt_disk_attachment.data[0] will")
		harness.Equal(t, "attached and grown", []any{w.Disk("data2").VMIDs, w.Disk("data2").Size}, []any{[]string{w.VM("web2").ID}, 2 * gib})
		w.Destroy()
	})
}

func TestDroppingTheMiddleDiskTouchesOnlyThatOne(t *testing.T) {
	w := harness.New(t)
	manifest := func(names string) string {
		return linuxVM("web") + "locals { names = toset(" + names + ") }\n" +
			resource("zvirt_disk", "data", `for_each = local.names`, `alias = each.key`, `storage_domain_id = local.data`, `size = local.GiB`) +
			resource("zvirt_disk_attachment", "data", `for_each = local.names`, `vm_id = zvirt_vm.web.id`, `disk_id = zvirt_disk.data[each.key].id`)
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
		return linuxVM("web") + dataDisk("data") + resource("zvirt_disk_attachment", "data", append(lines, `vm_id = zvirt_vm.web.id`, `disk_id = zvirt_disk.data.id`)...)
	}
	w.Apply(manifest())
	w.Forget()
	w.ApplyFails(manifest(`interface = "virtio_scsi"`)).Says("The VM is running", "only while the VM is down")
	w.Apply(manifest(`active = false`))
	w.Apply(manifest(`interface = "virtio_scsi"`, `read_only = true`))
	attachment := w.VM("web").Attachments[1]
	harness.Equal(t, "changed while inactive", []any{attachment.Disk.Alias, attachment.Interface, attachment.ReadOnly, attachment.Active, len(w.Power("web"))},
		[]any{"data", "virtio_scsi", true, true, 0})
}

func TestPlanWarnsBeforeARunningVMLosesItsBootDisk(t *testing.T) {
	w := harness.New(t)
	vm := handMadeRunningVM(w, "web")
	boot := resource("zvirt_disk_attachment", "boot", fmt.Sprintf("vm_id = %q\ndisk_id = %q", vm, w.VM("web").Attachments[0].Disk.ID))
	w.Apply(boot + importBlock("zvirt_disk_attachment.boot", vm+"/"+w.VM("web").Attachments[0].Disk.ID))
	w.Plan("").Says("A running VM loses its boot disk")
}
