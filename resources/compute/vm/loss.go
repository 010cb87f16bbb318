package vm

import (
	"context"
	"fmt"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// A plan names the data that it destroys, where the attributes that it prints do not show that.

const secureBoot = "q35_secure_boot"

// warnOfLoss is for a VM that is deleted. A replacement is easily overlooked, so it names the disks too.
func warnOfLoss(ctx context.Context, e engine, p *lifecycle.Plan[Model]) error {
	if p.Prior.Keeps(p.HalfMade) || p.HalfMade {
		return nil
	}
	id, tpm := p.Prior.ID.Get(), p.Prior.TPM.Get()
	snapshots, err := e.Snapshots.List(ctx, id)
	if err == nil && p.Prior.TPM.IsNull() && !strings.HasSuffix(p.Prior.BIOSType.Get(), "sea_bios") {
		var vm *compute.VM
		vm, err = e.VMs.Get(ctx, id, compute.VMParts{Devices: true})
		tpm = client.Value(client.Value(vm).TPM)
	}
	var lost []string
	for _, snapshot := range snapshots {
		if snapshot.IsRegular() {
			lost = append(lost, fmt.Sprintf("its snapshot %q", snapshot.Description))
		}
	}
	if tpm {
		lost = append(lost, "the keys in its TPM")
	}
	if len(lost) > 0 || p.Operation == lifecycle.Replace {
		for _, alias := range p.Prior.Disks.Keys() {
			lost = append(lost, fmt.Sprintf("its disk %q", alias))
		}
	}
	if len(lost) > 0 {
		p.Warnf(nil, "Data will be destroyed", "VM %s is deleted with %s. To keep it all in the recycle bin, "+
			"apply permanently = false first.", p.Prior.label(""), schema.Join(lost))
	}
	return err
}

// warnOfErasure is for an update.
func warnOfErasure(p *lifecycle.Plan[Model]) {
	name, goal := p.Prior.label(""), declared.Target(p.Prior, p.Planned)
	if hadTPM := p.Prior.asRunning().TPM.Get() || p.Prior.TPM.Get(); hadTPM && p.Changed(attr.TPM) && !goal.TPM.Get() {
		warnOfLostKeys(&p.Change)
	}
	if p.Prior.BIOSType.Get() == secureBoot && p.Changed(attr.BIOSType) {
		p.Warnf(attr.BIOSType, "The firmware's variables will be destroyed", "When VM %s leaves %s, the engine erases "+
			"its UEFI variables, with the enrolled Secure Boot keys and the boot entries.", name, secureBoot)
	}
	if p.Prior.memo.Stateless && p.Prior.isActive() && shutsDown(&p.Change) {
		p.Warnf(attr.PowerState, "The guest's writes will be discarded", "VM %s runs stateless, so the shutdown "+
			"destroys all that the guest has written to its disks since it started.", name)
	}
}

func warnOfLostKeys(c *lifecycle.Change[Model]) {
	c.Warnf(attr.TPM, "The TPM's keys will be destroyed", "Taking the TPM from VM %s destroys the keys in it for good. "+
		"A disk that they unlock, as with BitLocker or LUKS, then needs its recovery key.", c.Prior.label(""))
}

// unmanagedTPM covers a TPM that the state does not show.
func (q *inquiry) unmanagedTPM(ctx context.Context) error {
	isFirstSet := q.Prior.ID.IsKnown() && q.Prior.asRunning().TPM.IsNull() && q.Changed(attr.TPM)
	if q.applying || !isFirstSet || q.Planned.TPM.Get() {
		return nil
	}
	vm, err := q.VMs.Get(ctx, q.Prior.ID.Get(), compute.VMParts{Devices: true})
	if client.Value(client.Value(vm).TPM) {
		warnOfLostKeys(q.Change)
	}
	return client.UnlessGone(err)
}
