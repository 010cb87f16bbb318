package live

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/client"
)

const (
	theDisk  = "zvirt_disk.this"
	attached = "resource \"zvirt_disk_attachment\" \"this\" {\nvm_id = zvirt_vm.this.id\ndisk_id = zvirt_disk.this.id\n}\n"
)

func TestDisks(t *testing.T) {
	s := target.begin(t, "Disks")
	var vm *client.VM
	s.check("create, and attach to a running VM", func() {
		s.Apply(vmBlock() + diskBlock(1) + attached)
		vm = s.vm(theVM)
		harness.Equal(s.witness, "active", client.Value(client.Value(vm.Attachment(s.ID(theDisk))).Active), true)
	})
	diskID := s.ID(theDisk)
	natives := slices.DeleteFunc(diskIDs(vm), func(id string) bool { return id == diskID })
	s.check("grow it and the template's disk in use", func() {
		if len(natives) == 0 {
			s.Fatal("the template has no disk")
		}
		boot := s.disk(natives[0])
		grown := client.Value(boot.Size) + gib
		s.Apply(vmBlock(fmt.Sprintf("disk_attachment {\nalias = %q\nsize = %d\n}", client.Value(boot.Alias), grown)) + diskBlock(2) + attached)
		harness.Equal(s.witness, "sizes", []int64{client.Value(s.disk(diskID).Size), client.Value(s.disk(boot.ID).Size)}, []int64{2 * gib, grown})
		harness.Equal(s.witness, "start time", s.vm(theVM).StartTime, vm.StartTime)
	})
	s.check("detach from a running VM", func() {
		s.Apply(vmBlock() + diskBlock(2))
		harness.Equal(s.witness, "attached, and size", []any{s.vm(theVM).Attachment(diskID) != nil, client.Value(s.disk(diskID).Size)}, []any{false, 2 * gib})
	})
	s.check("a disk attached by hand survives destroy", func() {
		foreign := &client.Disk{ID: uuid.NewString(), Alias: new(s.prefix + "foreign"), Size: new(gib), Format: new("cow"), Domains: client.OnDomain(s.disk(diskID).DomainID())}
		s.must(target.CreateDisk(s.Context(), foreign))
		_, err := target.AwaitDisk(s.Context(), foreign.ID)
		s.must(err)
		s.must(target.Attach(s.Context(), vm.ID, foreign.ID, client.Attachment{Interface: new("virtio"), Active: new(true)}))
		s.destroy([]string{vm.ID}, append(natives, diskID))
		harness.Equal(s.witness, "its status", s.disk(foreign.ID).Status, "ok")
	})
}

func TestRecycleBin(t *testing.T) {
	s := target.begin(t, "Bin")
	manifest := vmBlock(off, "permanently = false") + diskBlock(1, "permanently = false")
	var vm *client.VM
	var diskID string
	s.check("destroy keeps a VM and a disk", func() {
		s.Apply(manifest)
		vm, diskID = s.vm(theVM), s.ID(theDisk)
		s.destroy(nil, nil)
		for _, name := range []*string{s.vmByID(vm.ID).Name, s.disk(diskID).Alias} {
			harness.Equal(s.witness, client.Value(name)+" is marked", strings.Contains(client.Value(name), ".recycled."), true)
		}
	})
	s.check("create brings them back", func() {
		s.Apply(manifest).Says("will be restored")
		back := s.vm(theVM)
		harness.Equal(s.witness, "VM, its name and disks, and the disk", []any{back.ID, back.Name, diskIDs(back), s.ID(theDisk)}, []any{vm.ID, vm.Name, diskIDs(vm), diskID})
	})
}
