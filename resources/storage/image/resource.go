// Package image is zvirt_image: a disk uploaded from a file or a URL.
package image

import (
	"strings"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/client/storage"
	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	*lifecycle.Run
	StorageDomains site.StorageDomains
	Disks          storage.Disks
	Uploads        storage.Uploads
	Templates      compute.Templates
	Snapshots      compute.Snapshots
	Machines       compute.Machines
	VMs            compute.VMs
}

// Resource is zvirt_image.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_image", Noun: "image", Schema: declared, HoldsData: true,
	Status:   func(m *model) *schema.String { return &m.Status },
	Validate: validate, Plan: plan, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Uses: uses, Users: users, Rename: rename,
	Import: importImage, Moves: moves,
}

// The values of content_type.
const data, iso = "data", "iso"

type model struct {
	lifecycle.Meta
	Alias, Description            schema.String
	StorageDomainID, QuotaID      schema.String
	SourceFile, SourceURL, SHA256 schema.String
	Format, ContentType, Status   schema.String
	Size                          schema.Int
}

var declared = lifecycle.Declare("A disk uploaded from a qcow2, raw or ISO image. "+
	"Its `id` is a disk id, for an attachment or a VM's `cdrom_id`. "+
	"It is replaced only when the content changes, and destroying it is refused while a VM has it.", func(m *model) schema.Fields {
	byContent := schema.Described("A new place for the same content changes nothing on the engine.")
	exceptOnISO := schema.Described("Changes in place, except on an ISO, where the engine cannot change it.")
	return schema.Fields{
		schema.Attr(&m.Alias, "alias", "The disk's name, which need not be unique.", schema.Required, disk.Alias, exceptOnISO),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, format.Description(500), exceptOnISO),
		schema.Attr(&m.StorageDomainID, "storage_domain_id", "The data domain that holds the disk. A change moves it.",
			schema.Required, schema.UUID),
		schema.Attr(&m.QuotaID, "quota_id", "The quota that the disk counts against.", schema.Inherited, schema.UUID),
		schema.Attr(&m.SourceFile, "source_file",
			"The path of the image. Each plan hashes the file. Deleting it after the upload changes nothing.", byContent,
			schema.Satisfies(func(path string) bool { return path != "" }, "must be the path of a file")),
		schema.Attr(&m.SourceURL, "source_url", "The image's HTTP or HTTPS address, in place of `source_file`. It may hold credentials. "+
			"The image is downloaded to a temporary file, and other content is noticed only through `sha256`.",
			schema.Sensitive, schema.Trimmed, byContent),
		schema.Attr(&m.SHA256, "sha256", "The image's checksum, in hexadecimal. "+
			"If you set it, the image is checked against it. If not, it is filled in.", schema.Inherited, schema.Replace,
			schema.Matches(`\s*(?i:sha256:)?[0-9a-fA-F]{64}\s*`, "must be the 64 hexadecimal digits that sha256sum prints"),
			schema.Canonical(func(sum string) string { return strings.TrimPrefix(strings.ToLower(strings.TrimSpace(sum)), "sha256:") })),
		schema.Attr(&m.Format, "format", "`cow` for a qcow2 image, and `raw` for others.", schema.Computed),
		schema.Attr(&m.ContentType, "content_type", "`iso` for an ISO image, and `data` for others.", schema.Computed),
		schema.Attr(&m.Size, "size", "The size in bytes, as a guest sees it.", schema.Computed),
		schema.Attr(&m.Status, "status", "`ok`, `locked` or `illegal`, or `tainted` after a failed create.", schema.Computed),
	}
})

var attr = declared.Fields

func link(direction mapping.Direction, m *model, d *storage.Disk) {
	mapping.Link(direction, &m.Alias, &d.Alias)
	mapping.LinkOr(direction, &m.Description, &d.Description, "")
	mapping.LinkRef(direction, &m.QuotaID, &d.Quota)
}
