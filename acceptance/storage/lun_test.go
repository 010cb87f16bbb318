package storage

import (
	"fmt"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
)

func TestLUNIsCheckedByItsHost(t *testing.T) {
	w := harness.New(t)
	ids := w.Sim.IDs
	lun := func(id, more string) string {
		return fmt.Sprintf("resource \"zvirt_lun\" \"db\" {\nalias = \"db\"\nhost_id = %q\nlun_id = %q\n%s\n}\n", ids.Host1, id, more)
	}
	untouched := w.Watch()
	w.PlanFails(lun(ids.DomainLUN, "")).Says("a part of a storage domain")
	w.ApplyFails(lun(ids.FarLUN, "")).Says("the host does not see this LUN")
	untouched()

	w.Apply(lun(ids.FarLUN, `iscsi = { address = "192.0.2.201", target = "`+ids.FarTarget+`" }`))
	harness.Equal(t, "engine", w.Shown("/disks/"+w.ID("zvirt_lun.db"), "lun_storage/@id"), []string{ids.FarLUN})
	w.Destroy()
}
