package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"terraform-provider-zvirt/simulator/search"
	"terraform-provider-zvirt/simulator/wire"
)

// The statuses of disks, templates and snapshots.
const (
	ready   = "ok"
	locked  = "locked"
	illegal = "illegal"
)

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
}

// Content identifies the bytes that were uploaded to a disk or to its source.
type Content struct {
	SHA256 string
	Size   int64
}

type disk struct {
	object // its name is its alias
	DiskSettings
	initialSize int64
	imageID     string
	lunID       string // a direct LUN has no domain, profile or quota
	domain      *domain
	copies      []*domain // further ones that hold a template's disk
	profile     *diskProfile
	quota       *quota
	parent      *disk // the template's disk beneath a thin one
	attachments []*attachment
	content     Content

	status string
	busy   error // what others are told of a lock that says why
}

var diskFields = searchable(search.Fields[*disk]{
	"id":                idField[*disk],
	"alias":             one(func(d *disk) string { return d.Name }),
	"status":            one(func(d *disk) string { return d.status }),
	"disk_content_type": one(func(d *disk) string { return d.ContentType }),
	"disk_type":         one((*disk).storageType),
	"vm_names":          (*disk).ownerNames,
})

func (e *Engine) newDisk(id, alias string) *disk {
	return &disk{
		object: newObject("disks", id, alias), imageID: uuid.NewString(), status: ready,
		DiskSettings: DiskSettings{Sparse: true, Backup: "none", ContentType: "data"},
	}
}

func (d *disk) copy() *disk {
	twin := &disk{
		object: newObject("disks", "", d.Name), DiskSettings: d.DiskSettings, imageID: uuid.NewString(),
		domain: d.domain, profile: d.profile, quota: d.quota, content: d.content, status: ready,
	}
	twin.Description = d.Description
	return twin
}

func (d *disk) parents() []entity {
	var parents []entity
	for _, v := range d.vms() {
		parents = append(parents, v)
	}
	if d.domain != nil {
		parents = append(parents, d.domain)
	}
	return parents
}

func (d *disk) vms() (vms []*vm) {
	for _, a := range d.attachments {
		if a.vm != nil {
			vms = append(vms, a.vm)
		}
	}
	return vms
}

// ownerNames are those of the VMs or the template that have the disk.
func (d *disk) ownerNames() (names []string) {
	for _, a := range d.attachments {
		names = append(names, a.owner.Name)
	}
	return names
}

// runningVMs are those that have the disk active and are not down.
func (d *disk) runningVMs() []*vm {
	return filter(d.vms(), func(v *vm) bool { return !v.is(down) && byID(v.attachments, d.id).Active })
}

func (d *disk) reaches(v *vm) bool   { return d.lunID != "" || d.domain.isIn(v.cluster.dataCenter) }
func (d *disk) ofTemplate() bool     { return len(d.attachments) > 0 && d.attachments[0].vm == nil }
func (d *disk) isOn(on *domain) bool { return d.domain == on || slices.Contains(d.copies, on) }

func (d *disk) inSnapshot() bool {
	return slices.ContainsFunc(d.vms(), func(v *vm) bool {
		return slices.ContainsFunc(v.snapshots, func(s *snapshot) bool { return s.has(d) })
	})
}

func (d *disk) storageType() string {
	if d.lunID != "" {
		return "lun"
	}
	return "image"
}

func (d *disk) actualSize() int64 {
	if d.Sparse {
		return min(d.Size, d.content.Size+200*1024)
	}
	return d.Size
}

func (d *disk) render(c *call) *wire.Element {
	e := d.element("disk", "permissions").Remove("comment").Add(d.actions("convert", "copy", "move")).
		Set("alias", d.Name).Fill(&d.DiskSettings).Set("storage_type", d.storageType())
	if c.allContent() && !c.filtered && len(d.vms()) > 0 {
		e.Add(refsTo("vms", "vm", d.vms()))
	}
	if d.lunID != "" {
		return e.Remove("provisioned_size", "format", "sparse", "backup").Set("lun_storage/@id", d.lunID).
			Set("lun_storage/logical_units/logical_unit/@id", d.lunID)
	}
	return e.Set("actual_size", fmt.Sprint(d.actualSize())).Set("total_size", fmt.Sprint(d.actualSize())).
		Set("image_id", d.imageID).Set("status", d.status).
		Add(refTo("disk_profile", d.profile), refTo("quota", d.quota), refsTo("storage_domains", "storage_domain", append([]*domain{d.domain}, d.copies...)))
}

func setStatus(disks []*disk, status string) {
	for _, d := range disks {
		d.status = status
	}
}

func (d *disk) checkImage() error {
	return when(d.lunID != "", invalid("~ Action is unsupported for the specified disk type (LUN)."))
}

func checkUnlocked(disks ...*disk) error {
	if busy := first(disks, func(d *disk) bool { return d.busy != nil }); busy != nil {
		return busy.busy
	}
	names := namesOf(filter(disks, func(d *disk) bool { return d.status == locked }))
	return when(len(names) > 0, conflict("Cannot ^: The following disks are locked: %s. Please try again in a few minutes.", strings.Join(names, ", ")))
}

// lockDisk keeps a disk locked for one step. It ends ok, whether or not the change was made.
func (c *call) lockDisk(d *disk, refusal error, change func()) {
	d.status, d.busy = locked, refusal
	c.later(func() {
		if d.status, d.busy = ready, nil; c.doomed {
			c.alert(89, d, "Failed to update disk %s.")
		} else {
			change()
		}
	})
}

// place applies the domain, the profile and the quota that a request names.
func (c *call) place(d *disk, request *wire.Element) (err error) {
	before := d.domain
	if ref := cmp.Or(request.Find("storage_domains/storage_domain"), request.Find("storage_domain")); ref != nil {
		if d.domain, err = c.domains.referenced(ref); err != nil {
			return err
		}
	}
	if d.domain == nil {
		return invalid("~ Storage Domain hasn't been specified.")
	}
	if d.quota == nil {
		d.quota = d.domain.dataCenter.defaultQuota
	}
	if d.domain != before || d.profile == nil {
		d.profile = first(d.domain.profiles, func(p *diskProfile) bool { return c.need(attachDiskProfile, p) == nil })
	}
	if err := c.assign(d, request); err != nil {
		return err
	}
	return when(d.profile == nil, errNoDiskProfile)
}

func (c *call) assign(d *disk, request *wire.Element) error {
	if id := request.Get("quota/@id"); id != "" {
		q, err := c.quotaIn(d.domain.dataCenter, id)
		if err != nil {
			return err
		}
		d.quota = q
	}
	if id := request.Get("disk_profile/@id"); id != "" {
		if d.profile = c.diskProfiles[id]; d.profile == nil {
			return invalid("~ Cannot find a disk profile defined on storage domain %s.", d.domain.id)
		} else if d.profile.domain != d.domain {
			return invalid("~ Disk Profile %s with id %s is not assigned to Storage Domain %s.", d.profile.Name, id, d.domain.Name)
		}
	}
	return when(d.profile != nil && c.need(attachDiskProfile, d.profile) != nil, errNoDiskProfile)
}

func (s *DiskSettings) checkOn(on *domain) error {
	incremental := s.Backup == "incremental"
	allocation := map[bool]string{true: "Sparse", false: "Preallocated"}[s.Sparse]
	backup := map[bool]string{true: "Incremental", false: "None"}[incremental]
	return cmp.Or(
		when(s.Format == "raw" && (incremental || s.Sparse && on.block) || s.Format == "cow" && !s.Sparse && !incremental,
			conflict("~ Disk configuration (%s %s backup-%s) is incompatible with the storage domain type.", strings.ToUpper(s.Format), allocation, backup)),
		s.checkLimits(on),
	)
}

func (s *DiskSettings) checkLimits(on *domain) error {
	return cmp.Or(
		when(s.Shareable && s.Format == "cow", conflict("~ Disk's volume format is not supported for shareable disk.")),
		when(on != nil && on.block && s.Size > maxBlockDiskSize, conflict("Cannot create disk more than 8192 GiB")),
	)
}

func (d *disk) mergeRequest(request *wire.Element) error {
	if err := merge(request, &d.object, &d.DiskSettings); err != nil {
		return err
	}
	if request.Has("alias") {
		d.Name = request.Get("alias")
	}
	return nil
}

// checkFields binds an update. A new disk is not checked.
func (d *disk) checkFields() error {
	return cmp.Or(
		when(!nameSyntax.MatchString(d.Name) || utf8.RuneCountInString(d.Name) > 255,
			invalid(`Disk alias name must be formed of alpha-numeric characters or "-_.", Attribute: `+
				`diskInfo.diskAlias`)),
		when(!descriptionSyntax.MatchString(d.Description),
			invalid("Disk description must be formed only from alpha-numeric characters and special characters "+
				"that conform to the standard ASCII character set., Attribute: diskInfo.diskDescription")),
		when(utf8.RuneCountInString(d.Description) > 500, invalid("size must be between 0 and 500, Attribute: diskInfo.diskDescription")),
	)
}

// roundSize is what the host makes of the size that was asked for.
func (d *disk) roundSize() {
	unit := int64(4096)
	if d.domain.block && d.Format == "raw" {
		unit = 128 * mib
	}
	d.Size = (d.Size + unit - 1) / unit * unit
}
