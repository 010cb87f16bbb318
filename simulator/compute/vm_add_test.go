package compute_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestWhatIsBeingMadeRefusesOthers(t *testing.T) {
	r := NewRig(t)
	source := XML("template", XML("name", "t"), Ref("vm", r.StoppedVM("a", "")))
	template := "/templates/" + r.Send("POST /templates", source).ID
	r.Refused(409, "is being created", "DELETE "+template, "")
	r.Refused(409, "is being created", "POST /vms", VMBody("b", template, ""))
	r.Settle()
	clone := "/vms/" + r.Send("POST /vms?clone=true", VMBody("b", template, "")).ID
	r.Refused(409, "in use to create VM b", "DELETE "+template, "")
	r.Refused(409, "VM is locked", "POST "+clone+"/start", Action)
	r.Refused(409, "disks are locked", "DELETE "+clone, "")
	r.Settle()
	r.Run("DELETE "+template, "")
}

func TestACloneReadsBackAsBlank(t *testing.T) {
	r := NewRig(t)
	reply := r.Send("POST /vms?clone=true", VMBody("a", IDs.Linux, ""))
	r.Equal(reply.Status, 201)
	r.Shows(reply, "status", "image_locked", "template/@id", IDs.Blank, "original_template/@id", IDs.Linux)
	r.Settle()
	r.Refused(400, "same base template", "PUT /vms/"+reply.ID, XML("vm", Ref("template", IDs.Linux)))
}

func TestAFailedCreateMakesTheVMVanish(t *testing.T) {
	r := NewRig(t)
	before := r.State()
	body := func(name string) string {
		return `<vm id="` + AbsentID + `">` + VMBody(name, IDs.Linux, "")[len("<vm>"):]
	}
	r.Equal(r.Failing().Send("POST /vms", body("a")).Status, 202)
	r.Shows(r.Get("/vms/"+AbsentID), "status", "image_locked")
	r.Refused(409, "Related operation", "POST /vms", body("a"))
	r.Refused(400, "given Id already exists", "POST /vms", body("b"))
	r.Settle()
	r.Gone("/vms/" + AbsentID)
	r.Logged(60)
	r.Shows(r.Get("/jobs"), "job/status", "failed")
	r.Equal(r.State(), before)
}

func TestLocksOutliveTheirResponses(t *testing.T) {
	r := NewRig(t)
	vm := r.StoppedVM("a", haOn)
	r.Shows(r.Send("PUT "+vm, XML("vm", lease(IDs.Data))), "status", "down", "lease/storage_domain/@id", IDs.Data)
	r.Refused(409, "VM is being updated.", "POST "+vm+"/start", Action)
	r.Settle()
	r.Send("POST "+vm+"/snapshots", XML("snapshot/description", "s"))
	r.Refused(409, "Snapshot is currently being created for VM a.", "DELETE "+vm, "")
	r.Settle()
	r.Run("POST "+vm+"/start", Action)
}

func TestMemoryLimitsAreDerivedAtCreationOnly(t *testing.T) {
	r := NewRig(t)
	vm := r.StoppedVM("a", XML("memory", 2*GiB+1))
	r.Shows(r.Get(vm), "memory", 2*GiB, "memory_policy/max", 8*GiB, "memory_policy/guaranteed", 2*GiB)
	r.Refused(409, "(9216MB) cannot exceed maximum memory size (8192MB)", "PUT "+vm, XML("vm/memory", 9*GiB))
	r.Refused(400, "Guaranteed cannot exceed", "PUT "+vm, XML("vm/memory", GiB))
}

func TestTemplateDevicesAreCopied(t *testing.T) {
	r := NewRig(t)
	source := r.StoppedVM("source", "")
	r.Attach(source, r.NewDisk(XML("alias", "second")))
	template := IDOf(r.Create("/templates", XML("template", XML("name", "two"), Ref("vm", source))))
	vm := r.VMAt(r.Create("/vms", VMBody("a", template, XML("nics/nic/name", "ignored"))))
	second := vm.Attachments[1].Disk
	r.Equal([]any{len(vm.NICs), vm.NICs[0].Name, second.Alias, second.Thin}, []any{1, "nic1", "second", true})

	override := func(disk, settings string) string {
		return XML("disk_attachments/disk_attachment", `<disk id="`+disk+`">`+settings+"</disk>")
	}
	two, _ := r.Template("two")
	elsewhere := override(IDs.LinuxDisk, XML("storage_domains", Ref("storage_domain", IDs.Data2)))
	r.Refused(400, "One or more provided storage domains", "POST /vms", VMBody("b", template, override(two.Disks[0].ID, "")))
	r.Refused(404, "", "POST /vms", VMBody("b", IDs.Linux, override(AbsentID, "")))
	r.Refused(400, "can not be defined as Raw", "POST /vms", VMBody("b", IDs.Linux, override(IDs.LinuxDisk, XML("format", "raw"))))
	r.Refused(400, "does not contain the VM Template", "POST /vms", VMBody("b", IDs.Linux, elsewhere))
	r.Equal(r.VMAt(r.Run("POST /vms?clone=true", VMBody("b", IDs.Linux, elsewhere)).ID).Attachments[0].Disk.DomainID, IDs.Data2)
}
