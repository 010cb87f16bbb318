package attachment

import (
	"context"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
)

// The CLI destroys an attachment before its VM, and makes the new one after the new VM has booted.
// So it leaves the disk to the VM's own destroy, which shuts the guest down first, and to the successor's create.

// heir is the VM that replaces another, by its name.
type heir string

var (
	// bequests holds, by the id of a VM that is replaced, the attachments that its successor gets.
	bequests lifecycle.Facts[string, []model]
	// predecessors holds the id of the VM that each heir replaces.
	predecessors lifecycle.Facts[heir, string]
	// inherited holds, as VM_ID/DISK_ID, the attachments that a VM's create has made.
	inherited lifecycle.Facts[string, bool]
)

// goesWithVM reports whether the destroy of the VM detaches the disk. One that is deleted too needs no such care.
func goesWithVM(run *lifecycle.Run, a *lifecycle.Apply[model]) bool {
	vmID, next := a.Prior.VMID.Get(), a.Successor
	if !a.Destroys(vmID) || a.Destroys(a.Prior.DiskID.Get()) && !NeedsDown(&a.Prior.Settings, nil) {
		return false
	}
	if next.DiskID == a.Prior.DiskID && next.VMID.IsNull() {
		bequests.With(run, func(all map[string][]model) { all[vmID] = append(all[vmID], next) })
	}
	return true
}

// Succeeds notes that a VM with a name is to be made in place of one that was destroyed.
func Succeeds(run *lifecycle.Run, name, vmID string) { predecessors.Add(run, heir(name), vmID) }

// Inherit attaches the disks of its predecessor to a new VM. What fails is left to the attachment's own create.
func (c Mover) Inherit(ctx context.Context, name, vmID string) {
	for _, bequest := range bequests.Get(c.Run, predecessors.Get(c.Run, heir(name))) {
		vm, err := c.VMs.Get(ctx, vmID, compute.VMParts{Hardware: true})
		if err == nil && !vm.IsStateless() { // or the disk would lose what is written to it
			inherited.Add(c.Run, vmID+"/"+bequest.DiskID.Get(), true)
			_ = Converge(ctx, c.Attachments, vm, bequest.DiskID.Get(), &bequest.Settings)
		}
	}
}
