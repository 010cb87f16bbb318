package storage

import (
	"os"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
)

// The table in acceptance/edits has every pair. These tests add failures, the order of work, and three-sided cases.

var (
	dataInBlock = tf.Block("disk_attachment", "disk_id = zvirt_disk.data.id")
	dataOnWeb   = tf.Resource("zvirt_disk_attachment", "data", "vm_id = zvirt_vm.web.id", "disk_id = zvirt_disk.data.id")
)

func given(w *harness.Workspace, manifest string) {
	w.Write(manifest)
	w.Must("apply", "-auto-approve")
	w.Forget()
}

func exists(w *harness.Workspace, diskID string) bool {
	w.Sim.WaitIdle()
	_, found := w.Sim.Disk(diskID)
	return found
}

// inOrder fails unless the first writes that end so came in this order.
func inOrder(t *testing.T, w *harness.Workspace, endings ...string) {
	t.Helper()
	var places []int
	for _, ending := range endings {
		places = append(places, slices.IndexFunc(w.Writes(), func(write string) bool { return strings.HasSuffix(write, ending) }))
	}
	if places[0] < 0 || !slices.IsSorted(places) {
		t.Errorf("want %q in this order among %q", endings, w.Writes())
	}
}

func TestDiskThatAFailedApplyHandedOverIsDeletedByTheNext(t *testing.T) {
	w := harness.New(t)
	given(w, tf.DataDisk("data")+tf.LinuxVM("web", dataInBlock))
	id := w.Disk("data").ID
	w.Sim.Inject(simulator.Fault{
		Match:  simulator.Match{Method: "DELETE", Path: "/vms/*/diskattachments/*"},
		Refuse: simulator.EngineFault(400, "Internal Engine Error"),
	})
	w.ApplyFails(tf.LinuxVM("web"))
	harness.Equal(t, "it is set aside", strings.HasPrefix(w.Disk(id).Alias, "data-deleted-"), true)
	w.Sim.ClearFaults()
	w.PlanFails(tf.DataDisk("data") + tf.Import("zvirt_disk.data", id) + tf.LinuxVM("web")).Says("Marked for deletion")
	w.Apply(tf.LinuxVM("web"))
	harness.Equal(t, "the disk exists", exists(w, id), false)
}

func TestSavedPlanDropsAnAttachedDiskWithoutItsNote(t *testing.T) {
	for permanently, isKept := range map[string]bool{"true": false, "false": true} {
		t.Run("permanently "+permanently, func(t *testing.T) {
			w := harness.New(t)
			given(w, tf.DataDisk("data", "permanently = "+permanently)+tf.LinuxVM("web", dataInBlock))
			id := w.Disk("data").ID
			w.Plan(tf.LinuxVM("web"), "-out=saved")
			if err := os.Rename(w.Path(".terraform/zvirt"), w.Path("elsewhere")); err != nil {
				t.Fatal(err)
			}
			w.Must("apply", "saved")
			harness.Equal(t, "the disk exists", exists(w, id), isKept)
			w.PlansNothing()
		})
	}
}

func TestCreatingFirstDoesNotTakeADiskFromAVMOutsideThePlan(t *testing.T) {
	w := harness.New(t)
	disk := tf.DataDisk("data", "lifecycle {\ncreate_before_destroy = true\n}")
	given(w, disk+tf.LinuxVM("web", dataInBlock))
	id := w.Disk("data").ID
	w.Must("state", "rm", "zvirt_vm.web")
	w.ApplyFails(disk, "-replace=zvirt_disk.data").Says("still attached")
	harness.Equal(t, "alias", w.Disk(id).Alias, "data")
}

func TestDiskMovesBetweenVMsInEitherOrder(t *testing.T) {
	w := harness.New(t)
	on := func(a, b string) string { return tf.DataDisk("data") + tf.LinuxVM("a", a) + tf.LinuxVM("b", b) }
	given(w, on(dataInBlock, ""))
	w.PlanFails(on(dataInBlock, dataInBlock)).Says("Still in use", "not shareable")
	for i, manifest := range []string{on("", dataInBlock), on(dataInBlock, "")} {
		w.Plan(manifest, "-out=saved")
		w.Must("apply", "-parallelism=1", "saved")
		harness.Equal(t, "the disk's VMs", w.Disk("data").VMIDs, []string{w.VM([]string{"b", "a"}[i]).ID})
	}
	w.PlansNothing()
}

func TestReplacedVMShutsDownWithItsAttachedDiskAndItsSuccessorBootsWithIt(t *testing.T) {
	w := harness.New(t)
	given(w, tf.DataDisk("data")+tf.LinuxVM("web")+dataOnWeb)
	id := w.Disk("data").ID
	w.ByHand("POST", "/vms/"+w.VM("web").ID+"/snapshots", "<snapshot><description>backup</description></snapshot>")
	w.Forget()
	w.Must("apply", "-auto-approve", "-replace=zvirt_vm.web").Omits("adopted")
	inOrder(t, w, "/shutdown", "/diskattachments/"+id, "/diskattachments", "/start")
	harness.Equal(t, "the disk's VMs", w.Disk("data").VMIDs, []string{w.VM("web").ID})
	w.PlansNothing()
}

func TestDestroyNeedsNoOrderAmongWhatHoldsADisk(t *testing.T) {
	snapshot := tf.Resource("zvirt_snapshot", "s", "vm_id = zvirt_vm.web.id", `description = "s"`)
	for name, stages := range map[string]func(diskID string) []string{
		"a snapshot and an attachment": func(string) []string {
			return []string{tf.LinuxVM("web") + dataOnWeb, tf.LinuxVM("web") + dataOnWeb + snapshot}
		},
		"a literal id": func(id string) []string {
			return []string{tf.LinuxVM("web", tf.Block("disk_attachment", `disk_id = "`+id+`"`))}
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := harness.New(t)
			given(w, tf.DataDisk("data"))
			for _, stage := range stages(w.Disk("data").ID) {
				given(w, tf.DataDisk("data")+stage)
			}
			w.Destroy()
		})
	}
}

func TestRecycledDiskLetsGoOfItsProfile(t *testing.T) {
	w := harness.New(t)
	given(w, diskProfileOf("slow")+tf.DataDisk("data", "permanently = false", "disk_profile_id = zvirt_disk_profile.slow.id"))
	id, profile := w.Disk("data").ID, w.ID("zvirt_disk_profile.slow")
	w.Must("destroy", "-auto-approve")
	harness.Equal(t, "the kept disk has the profile", w.Disk(id).ProfileID == profile, false)
}
