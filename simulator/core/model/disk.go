package model

import (
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"terraform-provider-zvirt/simulator/core/pick"
	"terraform-provider-zvirt/simulator/wire"
)

// LUNSize is that of every LUN.
const LUNSize = 500 * GiB

// DiskSettings are the plain fields of a disk.
type DiskSettings struct {
	Size            int64  `api:"provisioned_size"`
	Format          string `api:"format" enum:"cow raw"`
	Sparse          bool   `api:"sparse"`
	Backup          string `api:"backup" enum:"none incremental"`
	ContentType     string `api:"content_type" enum:"data iso ovf_store memory_dump_volume memory_metadata_volume"`
	Shareable       bool   `api:"shareable"`
	WipeAfterDelete bool   `api:"wipe_after_delete"`
	PropagateErrors bool   `api:"propagate_errors"`
	SGIO            string `api:"sgio,omitempty" enum:"filtered unfiltered disabled"`
}

// Content identifies the bytes that were uploaded to a disk or to its source.
type Content struct {
	SHA256 string
	Size   int64
}

type Disk struct {
	Object // its name is its alias
	DiskSettings
	InitialSize int64
	ImageID     string
	LUNID       string // a direct LUN has no domain, profile or quota
	Domain      *StorageDomain
	Copies      []*StorageDomain // further ones that hold a template's disk
	Profile     *DiskProfile
	Quota       *Quota
	Parent      *Disk // the template's disk beneath a thin one
	Attachments []*Attachment
	Content     Content

	Added   time.Time
	Doubled bool // two requests with its id each made an image, of which one stays locked

	Status string
	Busy   error // what others are told of a lock that says why
}

func NewDisk(id, alias string) *Disk {
	return &Disk{
		Object: NewObject("disks", id, alias), ImageID: uuid.NewString(), Status: Ready,
		DiskSettings: DiskSettings{Sparse: true, Backup: "none", ContentType: "data"},
	}
}

func (d *Disk) Copy() *Disk {
	twin := &Disk{
		Object: NewObject("disks", "", d.Name), DiskSettings: d.DiskSettings, ImageID: uuid.NewString(),
		Domain: d.Domain, Profile: d.Profile, Quota: d.Quota, Content: d.Content, Status: Ready,
	}
	twin.Description = d.Description
	return twin
}

func (d *Disk) Parents() []Entity {
	var parents []Entity
	for _, v := range d.VMs() {
		parents = append(parents, v)
	}
	if d.Domain != nil {
		parents = append(parents, d.Domain)
	}
	return parents
}

func (d *Disk) VMs() (vms []*VM) {
	for _, a := range d.Attachments {
		if a.VM != nil {
			vms = append(vms, a.VM)
		}
	}
	return vms
}

// OwnerNames are those of the VMs or the template that have the disk.
func (d *Disk) OwnerNames() (names []string) {
	for _, a := range d.Attachments {
		names = append(names, a.owner.Name)
	}
	return names
}

// RunningVMs are those that have the disk active and are not down.
func (d *Disk) RunningVMs() []*VM {
	return pick.All(d.VMs(), func(v *VM) bool { return !v.Is(VMDown) && ByID(v.Attachments, d.ID).Active })
}

func (d *Disk) Reaches(v *VM) bool { return d.LUNID != "" || d.Domain.IsIn(v.Cluster.DataCenter) }

func (d *Disk) OfTemplate() bool { return len(d.Attachments) > 0 && d.Attachments[0].VM == nil }

func (d *Disk) IsOn(on *StorageDomain) bool { return d.Domain == on || slices.Contains(d.Copies, on) }

func (d *Disk) InSnapshot() bool {
	return slices.ContainsFunc(d.VMs(), func(v *VM) bool {
		return slices.ContainsFunc(v.Snapshots, func(s *Snapshot) bool { return s.Has(d) })
	})
}

func (d *Disk) StorageType() string {
	if d.LUNID != "" {
		return "lun"
	}
	return "image"
}

func (d *Disk) ActualSize() int64 {
	if d.Sparse {
		return min(d.Size, d.Content.Size+200*1024)
	}
	return d.Size
}

func (d *Disk) Render(c *Caller) *wire.Element {
	e := d.Element("disk", "permissions").Remove("comment").Add(d.Actions("convert", "copy", "move")).
		Set("alias", d.Name).Fill(&d.DiskSettings).Set("storage_type", d.StorageType())
	if c.AllContent && !c.Filtered && len(d.VMs()) > 0 {
		e.Add(RefsTo("vms", "vm", d.VMs()))
	}
	if d.LUNID != "" {
		return e.Remove("provisioned_size", "format", "sparse", "backup").Set("lun_storage/@id", d.LUNID).
			Set("lun_storage/logical_units/logical_unit/@id", d.LUNID).
			Set("lun_storage/logical_units/logical_unit/size", fmt.Sprint(LUNSize))
	}
	return e.Set("actual_size", fmt.Sprint(d.ActualSize())).Set("total_size", fmt.Sprint(d.ActualSize())).
		Set("image_id", d.ImageID).Set("status", d.Status).
		Add(RefTo("disk_profile", d.Profile), RefTo("quota", d.Quota)).
		Add(RefsTo("storage_domains", "storage_domain", append([]*StorageDomain{d.Domain}, d.Copies...)))
}

func SetDiskStatus(disks []*Disk, status string) {
	for _, d := range disks {
		d.Status = status
	}
}

func (d *Disk) TakesSnapshots() bool { return !d.Shareable && d.LUNID == "" }

// ForgetDisk removes a disk and all that refers to it.
func (st *Store) ForgetDisk(d *Disk) {
	for _, v := range d.VMs() {
		for _, s := range v.Snapshots {
			s.Images = pick.All(s.Images, func(i SnapshotImage) bool { return i.Disk != d })
		}
	}
	for _, a := range d.Attachments {
		a.Detach()
	}
	delete(st.Disks, d.ID)
	delete(st.Grants, d.ID)
}
