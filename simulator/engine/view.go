package engine

import (
	"slices"
	"time"

	"terraform-provider-zvirt/simulator/compute"
	"terraform-provider-zvirt/simulator/core/model"
	"terraform-provider-zvirt/simulator/core/pick"
)

// VM is a copy of what the engine holds about a VM, hidden parts included.
type VM struct {
	ID, Name, Description, Comment string
	Status, StopReason             string
	ClusterID, HostID              string
	TemplateID, OriginalTemplateID string

	model.Settings                   // the current ones; Initialization has the password in clear
	NextRun          *model.Settings // nil when nothing is pending
	Payload          *model.Payload
	CurrentCDROM     string // in the running VM's drive
	NICs             []NIC
	Attachments      []Attachment
	Tags             []string // names
	AffinityGroupIDs []string
	Snapshots        []string // descriptions, without the active one
	Initializations  []model.InitializationRun
	NUMANodes        int
	HostDevices      []string // names
}

// NIC is a VM's network interface.
type NIC struct {
	ID, Name, ProfileID string
	model.NICSettings
	Addresses []string // as the guest reports them now
}

// Attachment is a disk as a VM has it.
type Attachment struct {
	model.AttachmentSettings
	Disk Disk
}

// Disk is a copy of what the engine holds about a disk.
type Disk struct {
	ID, Alias, Description, Status string
	model.DiskSettings
	DomainID, ProfileID, QuotaID string
	VMIDs                        []string
	Thin                         bool // it lies on a template's disk
	Doubled                      bool // a second request with its id was sent while the first was unseen
	Content                      model.Content
}

// Template is a copy of what the engine holds about a template.
type Template struct {
	ID, Name, Status, BaseID, VersionName string
	Version                               int64
	Sealed                                bool
	model.Settings
	Disks []Disk
}

// Template returns the template with that id, or the base version with that name.
func (e *Engine) Template(idOrName string) (Template, bool) {
	defer e.Lock()()
	t := e.store.Templates.Find(idOrName)
	if t == nil {
		return Template{}, false
	}
	if t.ID != idOrName {
		t = t.First
	}
	view := Template{t.ID, t.Name, t.Status, t.First.ID, t.VersionName, t.Version, t.Sealed, t.Config, nil}
	for _, d := range t.Disks() {
		view.Disks = append(view.Disks, diskView(d))
	}
	return view, true
}

// VM returns the VM with that id or name.
func (e *Engine) VM(idOrName string) (VM, bool) {
	defer e.Lock()()
	if v := e.store.VMs.Find(idOrName); v != nil {
		return e.vmView(v), true
	}
	return VM{}, false
}

// VMs returns all VMs in order of name.
func (e *Engine) VMs() (vms []VM) {
	defer e.Lock()()
	for _, v := range e.store.VMs.All() {
		vms = append(vms, e.vmView(v))
	}
	return vms
}

// Disk returns the disk with that id, or one with that alias.
func (e *Engine) Disk(idOrAlias string) (Disk, bool) {
	defer e.Lock()()
	if d := e.store.Disks.Find(idOrAlias); d != nil {
		return diskView(d), true
	}
	return Disk{}, false
}

// Disks returns all but the templates' and the engine's own, in order of alias.
func (e *Engine) Disks() (disks []Disk) {
	defer e.Lock()()
	for _, d := range e.store.Disks.Where(func(d *model.Disk) bool { return !d.OfTemplate() && d.ContentType != "ovf_store" }) {
		disks = append(disks, diskView(d))
	}
	return disks
}

func (e *Engine) vmView(v *model.VM) VM {
	view := VM{
		ID: v.ID, Name: v.Name, Description: v.Description, Comment: v.Comment, Status: string(v.Status),
		ClusterID: v.Cluster.ID, HostID: model.IDOf(v.Run.Host), TemplateID: v.Template.ID, OriginalTemplateID: v.Original.ID,
		Settings: v.Config, Payload: v.Payload, CurrentCDROM: v.Run.CDROM, Initializations: slices.Clone(v.InitRuns),
		AffinityGroupIDs: model.IDsOf(e.store.AffinityGroups.Where(func(g *model.AffinityGroup) bool { return slices.Contains(g.VMs, v) })),
	}
	view.NUMANodes, view.HostDevices = len(v.NUMANodes), model.NamesOf(v.HostDevices)
	if v.StopReason != nil {
		view.StopReason = *v.StopReason
	}
	if v.Next != nil {
		view.NextRun = new(*v.Next)
	}
	for _, n := range v.NICs {
		reported := pick.First(compute.ReportedDevices(e.store, v), func(d model.ReportedDevice) bool { return d.Mac == n.MAC })
		view.NICs = append(view.NICs, NIC{n.ID, n.Name, model.IDOf(n.Profile), n.NICSettings, reported.Addresses})
	}
	for _, a := range v.Attachments {
		view.Attachments = append(view.Attachments, Attachment{a.AttachmentSettings, diskView(a.Disk)})
	}
	for _, s := range v.Snapshots[1:] {
		view.Snapshots = append(view.Snapshots, s.Description)
	}
	view.Tags = slices.Sorted(slices.Values(model.NamesOf(v.Tags)))
	return view
}

func diskView(d *model.Disk) Disk {
	return Disk{
		ID: d.ID, Alias: d.Name, Description: d.Description, Status: d.Status, DiskSettings: d.DiskSettings,
		DomainID: model.IDOf(d.Domain), ProfileID: model.IDOf(d.Profile), QuotaID: model.IDOf(d.Quota),
		VMIDs: model.IDsOf(d.VMs()), Thin: d.Parent != nil, Doubled: d.Doubled, Content: d.Content,
	}
}

// PowerHistory returns the events of all VMs, in the order in which they happened.
func (e *Engine) PowerHistory() []model.PowerEvent {
	defer e.Lock()()
	return slices.Clone(e.store.PowerHistory)
}

// PowerOf returns the history of the VM with that id or name.
func (e *Engine) PowerOf(idOrName string) (kinds []model.PowerKind) {
	for _, event := range e.PowerHistory() {
		if event.VMID == idOrName || event.VMName == idOrName {
			kinds = append(kinds, event.Kind)
		}
	}
	return kinds
}

// ClearPowerHistory empties the history.
func (e *Engine) ClearPowerHistory() {
	defer e.Lock()()
	e.store.PowerHistory = nil
}

// Transfer is a copy of what the engine holds about an image transfer.
type Transfer struct {
	ID, DiskID, Phase, Ticket, TimeoutPolicy string
	InactivityTimeout                        time.Duration
	Received                                 model.Content
}

// Transfers returns all transfers, ended ones included.
func (e *Engine) Transfers() (transfers []Transfer) {
	defer e.Lock()()
	for _, t := range e.store.Transfers.All() {
		transfers = append(transfers, Transfer{
			ID: t.ID, DiskID: t.Disk.ID, Phase: t.Phase, Ticket: t.Ticket, TimeoutPolicy: t.Policy,
			InactivityTimeout: time.Duration(t.Timeout) * time.Second, Received: t.Upload.Content(),
		})
	}
	return transfers
}
