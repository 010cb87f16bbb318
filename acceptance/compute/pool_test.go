package compute

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
)

func desktops(size int, lines ...string) string {
	return fmt.Sprintf(`resource "zvirt_vm_pool" "desk" {
		name        = "desk"
		cluster_id  = local.cluster
		template_id = local.linux
		size        = %d
		%s
	}`, size, strings.Join(lines, "\n"))
}

func vmNames(w *harness.Workspace) (names []string) {
	for _, vm := range w.Sim.VMs() {
		names = append(names, vm.Name)
	}
	return names
}

func TestPoolNeverTakesAVMThatAUserHolds(t *testing.T) {
	w := harness.New(t)
	w.Apply(desktops(4))
	for _, held := range []string{"desk-3", "desk-4"} {
		w.ByHand("POST", "/vms/"+w.VM(held).ID+"/permissions",
			`<permission><role id="`+ids.UserRole+`"/><user id="`+ids.Dev+`"/></permission>`)
	}
	byhand.Start(w, w.VM("desk-2").ID)

	untouched := w.Watch()
	w.PlanFails(desktops(1)).Says("a user holds VM desk-4", "force = true")
	w.PlanFails(desktops(4), "-replace=zvirt_vm_pool.desk").Says("a user holds")
	w.PlanFails("").Says("a user holds")
	untouched()

	w.Apply(desktops(2)).Says("Pool desk loses desk-1 and desk-2 (running)")
	harness.Equal(t, "VMs", vmNames(w), []string{"desk-3", "desk-4"})
	w.Apply(desktops(1, "force = true")).Says("loses desk-4 (held by a user)")
	w.Destroy().Says("loses desk-3")
}

func TestPoolKeepsADiskThatIsNotItsOwn(t *testing.T) {
	w := harness.New(t)
	w.Apply(desktops(1, "force = true"))
	vmID := w.VM("desk-1").ID
	diskID := byhand.Disk(w, vmID, "thesis")
	w.Fails("destroy", "-auto-approve").Says(`has disk "thesis"`)
	w.ByHand("DELETE", "/vms/"+vmID+"/diskattachments/"+diskID, "")
	w.Must("destroy", "-auto-approve")
	harness.Equal(t, "left", []any{vmNames(w), w.Disk(diskID).Alias}, []any{[]string(nil), "thesis"})
}
