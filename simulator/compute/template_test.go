package compute_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestAliasesAndTemplateNamesRepeat(t *testing.T) {
	r := NewRig(t)
	r.NewDisk(XML("alias", "twin"))
	r.NewDisk(XML("alias", "twin"))
	r.Equal(r.Search("/disks", "alias=TWIN"), []string{"twin", "twin"})

	vm := r.StoppedVM("a", "")
	version := func(base string) string {
		return XML("template", XML("name", "other"), Ref("vm", vm), XML("version", Ref("base_template", base)))
	}
	second := r.Create("/templates", version(IDs.Windows))
	r.Equal(r.Search("/templates", "name=windows"), []string{"windows", "windows"})
	r.Refused(400, "Only the first template version", "POST /templates", version(second))
	r.Refused(400, "Sub-Templates", "PUT "+second, XML("template/name", "renamed"))
	r.Run("DELETE /templates/"+IDs.Windows, "")
	r.Shows(r.Get(second), "version/base_template/@id", IDOf(second))
	r.Refused(409, "being used by the following VMs: a.", "DELETE /templates/"+IDs.Linux, "")
}

func TestMakingATemplateLocksItsSource(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", "")
	body := XML("template", XML("name", "gold"), Ref("vm", vm))
	r.Refused(409, "still running", "POST /templates", body)
	r.Run("POST "+vm+"/stop", Action)
	before := r.State()
	r.Failing().Run("POST /templates", body)
	r.Equal(r.State(), before)
	r.Shows(r.Send("POST /templates?seal=true", body), "status", "locked")
	r.Refused(409, "Template is being created from this VM.", "POST "+vm+"/start", Action)
	r.Settle()
	gold, _ := r.Template("gold")
	r.Equal([]any{gold.Status, gold.Sealed, len(gold.Disks)}, []any{"ok", true, 1})
	r.Refused(409, "Template name is already in use", "POST /templates", body)
}

func TestTheLimitedUserSeesATemplatesDiskButNotItsAttachment(t *testing.T) {
	r := NewRig(t)
	attachments := "/templates/" + IDs.Linux + "/diskattachments"
	r.Equal(len(r.Get(attachments).Children), 1)
	r.Equal(len(r.Limited().Get(attachments).Children), 0)
	r.Shows(r.Limited().Get("/disks/"+IDs.LinuxDisk), "alias", "boot")
	r.Equal(r.Limited().Search("/disks", "vm_names=linux"), []string{"boot"})
	r.Equal(r.Search("/disks", "vm_names=lin*"), []string(nil))
}
