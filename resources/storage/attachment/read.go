package attachment

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

func named(vmID, diskID string) model {
	return model{Meta: lifecycle.Meta{ID: schema.Known(diskID)}, VMID: schema.Known(vmID), DiskID: schema.Known(diskID)}
}

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	m := named(r.Prior.VMID.Get(), r.Prior.DiskID.Get())
	attachment, err := e.Attachments.Get(ctx, m.VMID.Get(), m.DiskID.Get())
	if err == nil {
		m.Settings = SettingsOf(*attachment)
	}
	return m, err
}

func importAttachment(_ context.Context, _ engine, id string) (model, error) {
	ids, err := lookup.SplitID(id, "VM_ID/DISK_ID")
	if err != nil {
		return model{}, err
	}
	return named(ids[0], ids[1]), nil
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	if !planned.VMID.IsKnown() || !planned.DiskID.IsKnown() || inherited.Get(e.Run, planned.VMID.Get()+"/"+planned.DiskID.Get()) {
		return "", nil
	}
	_, err := e.Attachments.Get(ctx, planned.VMID.Get(), planned.DiskID.Get())
	if err != nil {
		return "", client.UnlessGone(err)
	}
	return planned.VMID.Get() + "/" + planned.DiskID.Get(), nil
}

var moves = map[string]func([]byte) (model, error){"ovirt_disk_attachment": func(raw []byte) (model, error) {
	// The oVirt provider never refreshes the other fields, and its 0.x line has another form of id.
	old := declared.Decode(raw)
	if !schema.IsUUID(old.VMID.Get()) || !schema.IsUUID(old.DiskID.Get()) {
		return model{}, errors.New("its state lacks vm_id or disk_id")
	}
	return named(old.VMID.Get(), old.DiskID.Get()), nil
}}
