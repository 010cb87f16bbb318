package engine

import (
	"slices"
	"time"
)

// VM is a copy of what the engine holds about a VM, hidden parts included.
type VM struct {
	ID, Name, Description, Comment string
	Status                         string
	ClusterID, HostID              string
	TemplateID, OriginalTemplateID string

	Settings                   // the current ones; Initialization has the password in clear
	NextRun          *Settings // nil when nothing is pending
	Payload          *Payload
	CurrentCDROM     string // in the running VM's drive
	NICs             []NIC
	Attachments      []Attachment
	Tags             []string // names
	AffinityGroupIDs []string
	Snapshots        []string // descriptions, without the active one
	Initializations  []InitializationRun
}

// NIC is a VM's network interface.
type NIC struct {
	ID, Name, ProfileID string
	NICSettings
	Addresses []string // as the guest reports them now
}

// Attachment is a disk as a VM has it.
type Attachment struct {
	AttachmentSettings
	Disk Disk
}

// Disk is a copy of what the engine holds about a disk.
type Disk struct {
	ID, Alias, Description, Status string
	DiskSettings
	DomainID, ProfileID, QuotaID string
	VMIDs                        []string
	Thin                         bool // it lies on a template's disk
	Content                      Content
}

// InitializationRun is a boot that initialized the guest, and with what.
type InitializationRun struct {
	Mechanism Mechanism
	Initialization
}

// Template is a copy of what the engine holds about a template.
type Template struct {
	ID, Name, Status, BaseID, VersionName string
	Version                               int64
	Sealed                                bool
	Settings
	Disks []Disk
}

// Template returns the template with that id, or the base version with that name.
func (e *Engine) Template(idOrName string) (Template, bool) {
	defer e.lock()()
	t := e.templates.find(idOrName)
	if t == nil {
		return Template{}, false
	}
	if t.id != idOrName {
		t = t.first
	}
	view := Template{t.id, t.Name, t.status, t.first.id, t.versionName, t.version, t.sealed, t.config, nil}
	for _, d := range t.disks() {
		view.Disks = append(view.Disks, d.view())
	}
	return view, true
}

// VM returns the VM with that id or name.
func (e *Engine) VM(idOrName string) (VM, bool) {
	defer e.lock()()
	if v := e.vms.find(idOrName); v != nil {
		return e.view(v), true
	}
	return VM{}, false
}

// VMs returns all VMs in order of name.
func (e *Engine) VMs() (vms []VM) {
	defer e.lock()()
	for _, v := range e.vms.all() {
		vms = append(vms, e.view(v))
	}
	return vms
}

// Disk returns the disk with that id, or one with that alias.
func (e *Engine) Disk(idOrAlias string) (Disk, bool) {
	defer e.lock()()
	if d := e.disks.find(idOrAlias); d != nil {
		return d.view(), true
	}
	return Disk{}, false
}

// Disks returns all but the templates' and the engine's own, in order of alias.
func (e *Engine) Disks() (disks []Disk) {
	defer e.lock()()
	for _, d := range e.disks.where(func(d *disk) bool { return !d.ofTemplate() && d.ContentType != "ovf_store" }) {
		disks = append(disks, d.view())
	}
	return disks
}

func (t table[T]) find(idOrName string) T {
	if item, ok := t[idOrName]; ok {
		return item
	}
	return t.named(idOrName)
}

func idOf[T member](item T) string { return refTo("", item).Get("@id") }

func (e *Engine) view(v *vm) VM {
	view := VM{
		ID: v.id, Name: v.Name, Description: v.Description, Comment: v.Comment, Status: string(v.status),
		ClusterID: v.cluster.id, HostID: idOf(v.run.host), TemplateID: v.template.id, OriginalTemplateID: v.original.id,
		Settings: v.config, Payload: v.payload, CurrentCDROM: v.run.cdrom, Initializations: slices.Clone(v.initRuns),
		AffinityGroupIDs: idsOf(e.affinityGroups.where(func(g *affinityGroup) bool { return slices.Contains(g.vms, v) })),
	}
	if v.next != nil {
		view.NextRun = new(*v.next)
	}
	for _, n := range v.nics {
		reported := first(e.devices(v), func(d device) bool { return d.mac == n.MAC })
		view.NICs = append(view.NICs, NIC{n.id, n.Name, idOf(n.profile), n.NICSettings, reported.addresses})
	}
	for _, a := range v.attachments {
		view.Attachments = append(view.Attachments, Attachment{a.AttachmentSettings, a.disk.view()})
	}
	for _, s := range v.snapshots[1:] {
		view.Snapshots = append(view.Snapshots, s.Description)
	}
	view.Tags = slices.Sorted(slices.Values(namesOf(v.tags)))
	return view
}

func (d *disk) view() Disk {
	return Disk{d.id, d.Name, d.Description, d.status, d.DiskSettings, idOf(d.domain), idOf(d.profile), idOf(d.quota), idsOf(d.vms()), d.parent != nil, d.content}
}

// PowerKind is what happened to a VM's power.
type PowerKind string

// Up and Down are statuses reached. The others are requests that were accepted.
const (
	Start    PowerKind = "start"
	Shutdown PowerKind = "shutdown"
	HardStop PowerKind = "hard stop" // a stop, or a shutdown outside the status up
	Reboot   PowerKind = "reboot"
	Suspend  PowerKind = "suspend"
	Migrate  PowerKind = "migrate"
	Up       PowerKind = "up"
	Down     PowerKind = "down"
)

// PowerEvent is an entry of the power history.
type PowerEvent struct {
	VMID, VMName string
	Kind         PowerKind
	Time         time.Time
}

func (e *Engine) record(v *vm, kind PowerKind) {
	e.power = append(e.power, PowerEvent{v.id, v.Name, kind, time.Now()})
}

// PowerHistory returns the events of all VMs, in the order in which they happened.
func (e *Engine) PowerHistory() []PowerEvent {
	defer e.lock()()
	return slices.Clone(e.power)
}

// PowerOf returns the history of the VM with that id or name.
func (e *Engine) PowerOf(idOrName string) (kinds []PowerKind) {
	for _, event := range e.PowerHistory() {
		if event.VMID == idOrName || event.VMName == idOrName {
			kinds = append(kinds, event.Kind)
		}
	}
	return kinds
}

// ClearPowerHistory empties the history.
func (e *Engine) ClearPowerHistory() {
	defer e.lock()()
	e.power = nil
}
