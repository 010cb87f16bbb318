package resilience

import (
	"net/http"
	"testing"
	"time"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/engine"
)

func TestFailedSnapshotIsNoSuccess(t *testing.T) {
	for _, user := range []string{"administrator", "limited"} {
		t.Run(user, func(t *testing.T) {
			w := harness.NewOn(t, harness.Terraform)
			if user == "limited" {
				w.AsLimitedUser()
			}
			w.Sim.SetGuest("web", engine.Guest{RefusesSnapshots: true})
			guarded := tf.LinuxVM("web") + tf.Action("zvirt_vm.web.id", "snapshot", `description = "guard"`) +
				tf.Resource("terraform_data", "release", tf.Block("lifecycle",
					tf.Block("action_trigger", `events = [before_create]`, `actions = [action.zvirt_vm_snapshot.snapshot]`)))
			w.ApplyFails(guarded).Says("gave up on it").Omits("is ready")
			kept := tf.Resource("zvirt_snapshot", "kept", "vm_id = zvirt_vm.web.id", `description = "kept"`)
			w.ApplyFails(tf.LinuxVM("web") + kept).Says("gave up on it")
			harness.Equal(t, "resources in state", len(w.State()), 1)

			w.Sim.SetGuest("web", engine.Guest{})
			w.Apply(guarded + kept).Says("is ready")
			harness.Equal(t, "snapshots", len(w.VM("web").Snapshots), 2)
		})
	}
}

func TestSnapshotOfADeletedVMIsGone(t *testing.T) {
	w := harness.New(t)
	id := byhand.VM(w, "web", engine.IDs.Linux, "")
	w.Apply(tf.Resource("zvirt_snapshot", "s", `vm_id = "`+id+`"`, `description = "s"`))
	w.ByHand("DELETE", "/vms/"+id, "")
	w.Write("")
	w.Must("apply", "-auto-approve", "-refresh=false").Says("1 destroyed")
}

func TestRefusedAttemptIsNoFailureOfTheNext(t *testing.T) {
	w := harness.New(t)
	id := byhand.VM(w, "web", engine.IDs.Linux, "")
	diskAt := func(domain, size string) string {
		return tf.Resource("zvirt_disk", "data", `alias = "data"`, "storage_domain_id = local."+domain, "size = "+size+" * local.GiB")
	}
	w.Apply(diskAt("data", "1"))
	w.ByHand("POST", "/vms/"+id+"/diskattachments", byhand.AttachmentXML(w.Disk("data").ID))
	w.Sim.SetOpTime(300 * harness.Slowdown * time.Millisecond)
	moves := simulator.Match{Method: "POST", Path: "/disks/*/move"}
	w.Sim.Inject(simulator.Fault{Match: moves, Times: 1, Before: func(simulator.Request) {
		w.Sim.Do("POST", "/vms/"+id+"/snapshots", "<snapshot><description>backup</description></snapshot>")
	}})
	w.Apply(diskAt("data2", "2"))
	harness.Equal(t, "first attempt, and the disk", []any{w.Sim.Matching(moves)[0].Status, w.Disk("data").DomainID, w.Disk("data").Size},
		[]any{http.StatusConflict, engine.IDs.Data2, 2 * harness.GiB})
}

func TestBootOrderIsConfirmedInTheStagedView(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.LinuxVM("web"))
	w.Apply(tf.LinuxVM("web", `boot_order = ["cdrom", "hd"]`, `restart_policy = "defer"`))
	w.Apply(tf.LinuxVM("web", `boot_order = ["hd", "cdrom"]`, `power_state = "down"`))
	harness.Equal(t, "boot order", w.VM("web").BootOrder, []string{"hd", "cdrom"})
}

func TestChangeToTheAttachmentOfALUNLandsLate(t *testing.T) {
	w := harness.New(t)
	lun := w.ByHand("POST", "/disks",
		`<disk><alias>lun</alias><lun_storage><type>iscsi</type><logical_units><logical_unit id="`+engine.IDs.FreeLUN+
			`"><address>192.0.2.1</address><port>3260</port>
			<target>iqn.2026-01.example:luns</target></logical_unit></logical_units></lun_storage></disk>`)
	manifest := func(bus string) string {
		return tf.LinuxVM("db", `power_state = "down"`) +
			tf.Resource("zvirt_disk_attachment", "lun", "vm_id = zvirt_vm.db.id", `disk_id = "`+lun+`"`, `interface = "`+bus+`"`)
	}
	w.Apply(manifest("virtio"))
	w.Sim.SetOpTime(time.Second)
	w.Apply(manifest("virtio_scsi"))
	harness.Equal(t, "bus", w.Shown("/vms/"+w.VM("db").ID+"/diskattachments/"+lun, "interface"), []string{"virtio_scsi"})
}

func TestUpdateThatTheEngineOnlyAcknowledgesIsAnError(t *testing.T) {
	w := harness.New(t)
	tag := func(description string) string {
		return tf.Resource("zvirt_tag", "t", `name = "t"`, `description = "`+description+`"`)
	}
	w.Apply(tag("old"))
	w.Sim.Inject(simulator.Fault{Match: simulator.Match{Method: "PUT"}, Times: 1, Refuse: &simulator.Response{Status: http.StatusOK,
		Header: http.Header{"Content-Type": {"application/xml"}}, Body: "<tag><description>new</description></tag>"}})
	w.ApplyFails(tag("new")).Says("changing description", "did not make it")
	harness.Equal(t, "state", w.Attr("zvirt_tag.t", "description"), "old")
	w.Apply(tag("new"))
}

func TestSessionThatEndsDuringARequestIsRenewed(t *testing.T) {
	w := harness.New(t)
	tag := func(description string) string {
		return tf.Resource("zvirt_tag", "t", `name = "t"`, `description = "`+description+`"`)
	}
	w.Apply(tag("first"))
	crash := func(detail string) *simulator.Response {
		return &simulator.Response{Status: http.StatusInternalServerError, Header: http.Header{"Content-Type": {"application/xml"}},
			Body: "<fault>" + detail + "<reason>Operation Failed</reason></fault>"}
	}
	for name, form := range map[string]struct {
		method string
		reply  *simulator.Response
	}{
		"fault": {"PUT", simulator.NotLoggedIn()}, "405": {"PUT", simulator.HTMLPage(405)}, "500": {"GET", simulator.HTMLPage(500)},
		"exception": {"PUT", crash("<detail>java.lang.IllegalStateException</detail>")}, "no detail": {"GET", crash("")},
	} {
		ended := w.Sim.SignOutDuring(simulator.Match{Method: form.method, Path: "/tags/*"}, form.reply)
		w.Apply(tag(name))
		harness.Equal(t, name, []any{ended.Hits(), w.Shown("/tags/"+w.ID("zvirt_tag.t"), "description")}, []any{1, []string{name}})
	}

	w.Apply(tf.LinuxVM("web", `power_state = "down"`))
	thrice := w.Sim.Inject(simulator.Fault{
		Match: simulator.Match{Method: "PUT"}, Times: 3, Before: func(simulator.Request) { w.Sim.ExpireTokens() },
	})
	w.Apply(tf.LinuxVM("web", `comment = "x"`))
	harness.Equal(t, "sessions ended during one request", thrice.Hits(), 3)
}

// busyFor has another client's request hold its lock for longer than an unknown refusal is retried.
func busyFor(w *harness.Workspace, ours simulator.Match, method, path, body string) {
	w.Sim.Inject(simulator.Fault{Match: ours, Times: 1, Before: func(simulator.Request) {
		w.Sim.SetOpTime(7 * time.Second)
		w.Sim.Do(method, path, body)
		w.Sim.SetOpTime(time.Millisecond)
	}})
}

func TestTemplateIsDestroyedOnceItsCloneIsMade(t *testing.T) {
	w := harness.New(t)
	source := tf.LinuxVM("source", `power_state = "down"`)
	w.Apply(source + tf.Resource("zvirt_template", "gold", `name = "gold"`, `vm_id = zvirt_vm.source.id`))
	deletes := simulator.Match{Method: "DELETE", Path: "/templates/*"}
	busyFor(w, deletes, "POST", "/vms?clone=true",
		`<vm><name>clone</name><cluster id="`+engine.IDs.Cluster+`"/><template id="`+w.ID("zvirt_template.gold")+`"/></vm>`)
	w.Apply(source)
	_, kept := w.Sim.Template("gold")
	harness.Equal(t, "first attempt, and kept", []any{w.Sim.Matching(deletes)[0].Status, kept}, []any{http.StatusConflict, false})
}

func TestNICIsAddedOnceAMigrationEnds(t *testing.T) {
	w := harness.New(t)
	w.Apply(tf.LinuxVM("web"))
	adds := simulator.Match{Method: "POST", Path: "/vms/*/nics"}
	busyFor(w, adds, "POST", "/vms/"+w.VM("web").ID+"/migrate", "<action/>")
	w.Apply(tf.LinuxVM("web", tf.OneNIC))
	harness.Equal(t, "first attempt, and NICs", []int{w.Sim.Matching(adds)[0].Status, len(w.VM("web").NICs)}, []int{http.StatusConflict, 1})
}
