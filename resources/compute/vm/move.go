package vm

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// from1x drops the read-only values of a 1.x state, which may mean something
// else there. Above all, no disk may pass for one that is deleted with the VM.
func from1x(stored lifecycle.Stored, _ *schema.Diagnostics) {
	delete(stored, "disks")
	delete(stored, "restart_pending")
}

var moves = map[string]func([]byte) (Model, error){"ovirt_vm": fromOVirt}

// fromOVirt keeps the ids and the choices made at creation. The refresh reads the
// rest, which the oVirt provider may never have applied, or has in other units.
func fromOVirt(raw []byte) (Model, error) {
	m := declared.Pick(declared.Decode(raw), attr.ID, attr.Name, attr.ClusterID, attr.TemplateID, attr.Clone)
	if !m.Clone.Get() {
		m.Clone = schema.Bool{} // false also stands for unset, as after an import
	}
	m.Initialization = oVirtInitialization(raw)
	return m, nil
}

// oVirtInitialization returns the blocks that an ovirt_vm had, for the refresh to fill.
func oVirtInitialization(raw []byte) schema.Value[Initialization] {
	type guestNIC struct{ Name, Label string }
	var old struct {
		HostName string     `json:"initialization_hostname"`
		Script   string     `json:"initialization_custom_script"`
		NICs     []guestNIC `json:"initialization_nic"`
		// The 0.x line has a block instead.
		Blocks []struct {
			NICs []guestNIC `json:"nic_configuration"`
		} `json:"initialization"`
	}
	_ = json.Unmarshal(raw, &old) // a field of another type is left out
	if old.HostName == "" && old.Script == "" && len(old.NICs) == 0 && len(old.Blocks) == 0 {
		return schema.Value[Initialization]{}
	}
	for _, block := range old.Blocks {
		old.NICs = append(old.NICs, block.NICs...)
	}
	nics := make([]GuestNIC, len(old.NICs))
	for i, nic := range old.NICs {
		nics[i].Name = schema.Known(cmp.Or(nic.Name, nic.Label))
	}
	return schema.Known(Initialization{NICs: schema.SetOf(nics)})
}

// takenOnTrust tells that the update of a moved or imported VM only brings the state's disk_attachment blocks in line
// with the manifest. A move cannot know which disks the manifest will name, and blocks cannot be planned as left out.
func (q *inquiry) takenOnTrust(ctx context.Context) error {
	writes := q.Changes().Without(attr.Attachments, declared.Changing(schema.StateOnly).Without(attr.RestartGroup)).
		Where(func(a *schema.Attribute) bool { return a.Unset != schema.Computed })
	dropsOthers := q.Prior.KeepOtherNICs.Get() && q.Changed(attr.KeepOtherNICs) ||
		q.Prior.KeepOtherTags.Get() && q.Changed(attr.KeepOtherTags)
	if len(writes) > 0 || dropsOthers || q.HalfMade || len(q.Planned.memo.Restart) > 0 {
		return nil
	}
	if !q.Prior.Imported.Get() || !q.Changed(attr.Attachments) || len(declared.Unknown(q.Planned).Only(attr.Attachments)) > 0 {
		return nil
	}
	vm, err := q.VMs.Get(ctx, q.Prior.ID.Get(), compute.VMParts{Hardware: true})
	if err != nil {
		return err
	}
	differs := func(block Attachment) bool {
		a := vm.Attachment(q.Prior.diskOf(block))
		return a == nil || len(attachmentSchema.Unmet(block, observeBlock(block, a))) > 0
	}
	// An apply has set such a block, so its change is an edit of the manifest.
	isOwned := func(block Attachment) bool { return q.Owns(block.path()) }
	if !slices.ContainsFunc(q.Planned.Attachments.Items(), differs) && !slices.ContainsFunc(q.Prior.Attachments.Items(), isOwned) {
		q.Warnf(attr.Attachments, "Managed disks taken on trust", "Nothing records which disks of VM %s were managed before, "+
			"so the manifest's word is taken. They are already as its disk_attachment blocks say: this update only writes the state.",
			q.Prior.label(""))
	}
	return nil
}
