package live

import (
	"strings"
	"sync"
	"testing"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/recycle"
)

// Where a VM shows zvirt_disk.this, and the template's disk.
const (
	dataDisk = "disks/${local.prefix}disk/"
	bootDisk = "disks/${local.boot}/"
)

func TestDisks(t *testing.T) {
	target.forAccounts(t, func(t *testing.T, as *account) {
		s := target.begin(t, as, "Disks", 1)
		attached := attachmentBlock("zvirt_disk.this.id")
		s.check("create, and attach to a running VM", func() {
			s.apply(vmBlock() + diskBlock(1) + attached)
			s.vmShows(cases.Facts{"status": "up", dataDisk + "active": "true"})
		})
		s.check("grow it and the template's disk in use", func() {
			grown := cases.Block("disk_attachment", "alias = local.boot", "size = local.boot_size + local.GiB")
			s.warns(s.apply(vmBlock(grown)+diskBlock(2)+attached), restartWarning, false)
			s.vmShows(cases.Facts{
				dataDisk + "disk/provisioned_size": "${2 * local.GiB}",
				bootDisk + "disk/provisioned_size": "${local.boot_size + local.GiB}",
			})
		})
		s.check("detach from a running VM", func() {
			s.apply(vmBlock() + diskBlock(2))
			s.vmShows(cases.Facts{dataDisk + "@id": "", bootDisk + "active": "true"})
			s.holds(s.look("/disks/${zvirt_disk.this.id}"), cases.Facts{"provisioned_size": "${2 * local.GiB}"})
		})
		s.check("a disk attached by hand survives destroy", func() {
			s.locals.Provide(s.witness, as.api, "local.spare_foreign")
			attachment := storage.Attachment{Interface: new("virtio"), Active: new(true)}
			s.must(as.Attachments.Attach(s.Context(), s.ID(theVM), s.locals["spare_foreign"], attachment))
			s.destroy()
			s.holds(s.look("/disks/${local.spare_foreign}"), cases.Facts{"status": "ok"})
		})
	})
}

func TestRecycleBin(t *testing.T) {
	target.forAccounts(t, func(t *testing.T, as *account) {
		s := target.begin(t, as, "Bin", 0)
		manifest := vmBlock(off, fragileGuest, "permanently = false") + diskBlock(1, "permanently = false")
		var vm, disk sighting
		s.check("destroy keeps a VM and a disk", func() {
			s.apply(manifest)
			vm, disk = s.seen[theVM], s.seen[theDisk]
			s.destroy()
			for _, path := range []string{"/vms/" + vm.state["id"], "/disks/" + disk.state["id"]} {
				name := s.look(path)["name"]
				harness.Equal(s.witness, name+" is marked", strings.Contains(name, recycle.Mark), true)
			}
		})
		s.check("create brings them back", func() {
			s.warns(s.apply(manifest), "will be restored", true)
			harness.Equal(s.witness, "what differs in the VM", unannounced(vm, s.seen[theVM], false, false), nil)
			harness.Equal(s.witness, "the disk", s.ID(theDisk), disk.state["id"])
		})
	})
}

// ofLUNs has the data source that TestDirectLUN covers.
var ofLUNs = []string{"zvirt_lun"}

// lunTurn is held by each test that takes the site's one free LUN.
var lunTurn sync.Mutex

func (s *scenario) takeLUN() {
	lunTurn.Lock()
	s.Cleanup(func() {
		defer lunTurn.Unlock()
		_ = s.site.sweep(s.prefix, false) // the scenario's own sweep comes next, and reports what is left
	})
}

func TestDirectLUN(t *testing.T) {
	target.require(t, target.account, "LUN", needs{variables: []variable{freeLUN}, administrator: true})
	s := target.begin(t, target.account, "LUN", 0)
	s.takeLUN()
	s.check("attach, change and detach", func() {
		const attached, id = "disks/${local.prefix}lun/", "data.zvirt_lun.this.id"
		lun := resource("zvirt_lun", cases.Lines(`alias = "${local.prefix}lun"`, "host_id = local.host1", "lun_id = local.lun",
			`sgio = "unfiltered"`)) + cases.Block(`data "zvirt_lun" "this"`, "name = zvirt_lun.this.alias") + "\n"
		s.apply(lun + vmBlock(off) + attachmentBlock(id))
		s.vmShows(cases.Facts{attached + "interface": "virtio", attached + "disk/storage_type": "lun"})
		s.apply(lun + vmBlock(off) + attachmentBlock(id, `interface = "virtio_scsi"`, "uses_scsi_reservation = true"))
		s.vmShows(cases.Facts{attached + "interface": "virtio_scsi", attached + "uses_scsi_reservation": "true"})
		s.destroy()
	})
}
