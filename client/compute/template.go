package compute

import (
	"cmp"
	"context"
	"encoding/xml"
	"net/url"
	"slices"
	"strconv"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/storage"
)

const zeroID = "00000000-0000-0000-0000-000000000000"

// BlankTemplateID is the template without disks or NICs that every engine has.
const BlankTemplateID = zeroID

// Template is what VMs are made from. All versions of one share its name.
type Template struct {
	XMLName xml.Name `xml:"template"`
	ID      string   `xml:"id,attr,omitempty"`
	Settings
	Status        string      `xml:"status,omitempty"`
	VersionName   *string     `xml:"version>version_name"`
	VersionNumber *int64      `xml:"version>version_number"`
	Base          *client.Ref `xml:"version>base_template"`
	// Source is only sent. The engine does not record it.
	Source *TemplateSource `xml:"vm"`
}

// IsBase reports whether the template is the first of its versions.
func (t Template) IsBase() bool { return t.Base == nil || t.Base.ID == t.ID }

// Templates is the part of the client for templates.
type Templates struct{ *client.Client }

// List lists every version of every template.
func (c Templates) List(ctx context.Context) ([]Template, error) {
	return client.ListCached[Template](ctx, c, "/templates")
}

// Get reads a template.
func (c Templates) Get(ctx context.Context, id string) (*Template, error) {
	return client.GetCached[Template](ctx, c, client.Path("templates", id))
}

// NICs lists the NICs that VMs get from a template.
func (c Templates) NICs(ctx context.Context, id string) ([]NIC, error) {
	return client.Cached(ctx, c, "NICs of template "+id, func() ([]NIC, error) {
		return client.List[NIC](ctx, c, client.Path("templates", id, "nics"), nil)
	})
}

// WithDevices reads a template with its SerialConsole and TPM.
func (c Templates) WithDevices(ctx context.Context, id string) (*Template, error) {
	return client.Cached(ctx, c, "devices of template "+id, func() (*Template, error) {
		return client.Get[Template](ctx, c, client.Path("templates", id), url.Values{"all_content": {"true"}})
	})
}

// HasDisk reports whether a template has the disk, which the disk itself does not show.
func (c Templates) HasDisk(ctx context.Context, diskID string) (bool, error) {
	templates, err := c.List(ctx)
	for _, template := range templates {
		attachments, err := c.Disks(ctx, template.ID)
		if client.UnlessGone(err) != nil && !client.IsDenied(err) {
			return false, err
		}
		if slices.ContainsFunc(attachments, func(a storage.Attachment) bool { return a.ID == diskID }) {
			return true, nil
		}
	}
	return false, err
}

// Disks lists a template's attachments with their disks. A user who is
// no administrator gets the disks alone, or a denial where they cannot be told.
func (c Templates) Disks(ctx context.Context, id string) ([]storage.Attachment, error) {
	attachments := client.Path("templates", id, "diskattachments")
	collection, err := client.Cached(ctx, c, attachments, func() (*client.Collection[storage.Attachment], error) {
		listed, err := storage.Attachments(c).WithDisks(ctx, attachments)
		if err != nil || len(listed.Items) > 0 || id == BlankTemplateID {
			return listed, err
		}
		if admin, err := c.IsAdministrator(ctx); admin || err != nil {
			return listed, err
		}
		return c.searchDisks(ctx, id)
	})
	return collection.All(), err
}

// CurrentDisks lists a template's attachments with their disks as they are now, or none for a user who is no administrator.
func (c Templates) CurrentDisks(ctx context.Context, id string) ([]storage.Attachment, error) {
	listed, err := storage.Attachments(c).WithDisks(ctx, client.Path("templates", id, "diskattachments"))
	return listed.All(), err
}

// searchDisks is for the users to whom every template's list of attachments is empty.
// Disks can be searched by the name of what has them, which proves nothing if another template or a VM shares it.
func (c Templates) searchDisks(ctx context.Context, id string) (*client.Collection[storage.Attachment], error) {
	template, err := c.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	name := client.Value(template.Name)
	versions, err := c.Named(ctx, name)
	if err != nil {
		return nil, err
	}
	vms, err := VMs(c).Named(ctx, name)
	if err != nil || len(versions) != 1 || len(vms) > 0 {
		return nil, cmp.Or(err, client.ErrHidden)
	}
	disks, err := client.List[storage.Disk](ctx, c, "/disks", url.Values{"search": {`vm_names="` + name + `"`}, "case_sensitive": {"true"}})
	found := &client.Collection[storage.Attachment]{}
	for _, disk := range disks {
		found.Items = append(found.Items, storage.Attachment{ID: disk.ID, Disk: &disk})
	}
	return found, err
}

// TemplateSource is the VM that a template is made from.
type TemplateSource struct {
	ID       string      `xml:"id,attr"`
	Snapshot *client.Ref `xml:"snapshots>snapshot"`
	// Disks shapes the copies of some of its disks.
	Disks *client.Collection[storage.Attachment] `xml:"disk_attachments"`
}

// Current reads a template as it is now, where Get may give an answer that is seconds old.
func (c Templates) Current(ctx context.Context, id string) (*Template, error) {
	return client.Get[Template](ctx, c, client.Path("templates", id), nil)
}

// Named lists every version of the templates with exactly this name. Each data center can have one.
func (c Templates) Named(ctx context.Context, name string) ([]Template, error) {
	return client.SearchExact(ctx, c, "/templates", "name", name, func(t Template) *string { return t.Name })
}

// Create asks for a template, or for a version of its Base, and returns its id. See Await.
// known lists the templates that had its name before.
func (c Templates) Create(ctx context.Context, template Template, seal bool, known []Template) (string, error) {
	query := url.Values{"seal": {strconv.FormatBool(seal)}}
	made, err := client.Create(ctx, c, "/templates", query, &template, func(ctx context.Context) (*Template, error) {
		named, err := c.Named(ctx, client.Value(template.Name))
		return client.First(named, err, func(t Template) bool {
			return !slices.ContainsFunc(known, func(old Template) bool { return old.ID == t.ID })
		})
	})
	return client.Value(made).ID, err
}

// Await waits until a template is not locked. One whose creation failed gives ErrNotFound.
func (c Templates) Await(ctx context.Context, id string) (template *Template, err error) {
	err = c.Wait(ctx, "template "+id+" to be unlocked", func() (bool, error) {
		template, err = c.Current(ctx, id)
		return client.Value(template).Status != statusLocked, err
	})
	return template, err
}

// Update changes a template. Only a base version can be renamed, and that renames the others.
func (c Templates) Update(ctx context.Context, id string, change Template) error {
	return client.Update(ctx, c, client.Path("templates", id), nil, &change)
}

// CopyDisk puts a template's disk on one more storage domain.
func (c Templates) CopyDisk(ctx context.Context, diskID, domainID string) error {
	ctx, landed := client.Correlate(ctx), c.diskIsOn(diskID, domainID, true)
	request := client.Action{StorageDomain: &client.Ref{ID: domainID}}
	if err := client.Act(ctx, c, client.Path("disks", diskID, "copy"), request, landed); err != nil {
		return err
	}
	return c.Confirm(ctx, landed)
}

// DeleteCopy takes a template's disk off one of its storage domains.
func (c Templates) DeleteCopy(ctx context.Context, id, diskID, domainID string) error {
	ctx, landed := client.Correlate(ctx), c.diskIsOn(diskID, domainID, false)
	err := client.Delete(ctx, c, client.Path("templates", id, "diskattachments", diskID), url.Values{"storage_domain": {domainID}}, landed)
	if err != nil {
		return err
	}
	return c.Confirm(ctx, landed)
}

// diskIsOn waits for the disk, which lists a new domain as soon as the copy begins.
func (c Templates) diskIsOn(diskID, domainID string, isOn bool) client.Landed {
	return func(ctx context.Context) (bool, error) {
		disk, err := storage.Disks(c).Await(ctx, diskID)
		return err == nil && disk.IsOn(domainID) == isOn, err
	}
}

// Delete deletes one version with its disks. If that is the base, the oldest of the others takes its place.
func (c Templates) Delete(ctx context.Context, id string) error {
	if _, err := c.Await(ctx, id); err != nil {
		return client.UnlessGone(err)
	}
	return client.RemoveAndWait(ctx, c, "template "+id, client.Path("templates", id), func(ctx context.Context) (bool, error) {
		template, err := c.Current(ctx, id)
		return client.Value(template).Status == statusLocked, err
	})
}
