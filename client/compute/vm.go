// Package compute speaks to the engine about VMs, their NICs and snapshots, templates, pools, and affinity groups and labels.
package compute

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/client/storage"
)

// VM is a virtual machine. Its collections are nil unless they were read.
type VM struct {
	XMLName xml.Name `xml:"vm"`
	ID      string   `xml:"id,attr,omitempty"`
	Settings
	// Template is Blank for a full clone, whose source is OriginalTemplate.
	Template         *client.Ref `xml:"template"`
	OriginalTemplate *client.Ref `xml:"original_template"`
	Status           VMStatus    `xml:"status,omitempty"`
	Host             *client.Ref `xml:"host"`
	Pool             *client.Ref `xml:"vm_pool"`
	StartTime        string      `xml:"start_time,omitempty"`
	// StopReason is what the latest stop or shutdown was given, which may be "". The next launch makes it nil.
	// A power-off may leave it as it was, and that of a suspended VM always does.
	StopReason *string `xml:"stop_reason"`
	// RunOnce means that the boot order shown is a temporary one.
	RunOnce bool `xml:"run_once,omitempty"`
	// HasNextRun stays true until the next power-off, even when nothing differs any more.
	HasNextRun  bool                                   `xml:"next_run_configuration_exists,omitempty"`
	Attachments *client.Collection[storage.Attachment] `xml:"disk_attachments"`
	NICs        *client.Collection[NIC]                `xml:"nics"`
	Tags        *client.Collection[access.Tag]         `xml:"tags"`
	CDROMs      *client.Collection[CDROM]              `xml:"cdroms"`
	// Snapshot is only sent, by Copy.
	Snapshot *client.Ref `xml:"snapshots>snapshot"`
}

// Source returns the id of the template that the VM was made from, or "" if the engine no longer says.
func (vm *VM) Source() string {
	if vm.Template.RefID() != BlankTemplateID {
		return vm.Template.RefID()
	}
	return vm.OriginalTemplate.RefID()
}

// Attachment returns a disk's attachment to a VM that was read with its hardware, or nil.
func (vm *VM) Attachment(diskID string) *storage.Attachment {
	attachment, _ := client.First(vm.Attachments.All(), nil, func(a storage.Attachment) bool { return a.ID == diskID })
	return attachment
}

// VMParts says what to read beside a VM's settings.
type VMParts struct {
	Hardware bool // NICs, and attachments with their disks
	Tags     bool // left nil for a user who may not read them
	CD       bool
	Devices  bool // those of Settings.HasDevices
}

// VMs is the part of the client for VMs.
type VMs struct{ *client.Client }

// KeepsCache implements client.Workload.
func (VMs) KeepsCache() {}

// Lock takes the turn to work on a VM.
func (c VMs) Lock(ctx context.Context, id string) (unlock func(), err error) {
	return client.Lock[VM](ctx, c, id)
}

// Get reads a VM with its parts, normally in one request.
func (c VMs) Get(ctx context.Context, id string, parts VMParts) (*VM, error) {
	query := url.Values{}
	if parts.Devices {
		query.Set("all_content", "true")
	}
	if links := parts.links(); links != "" {
		query.Set("follow", links)
	}
	vm, err := client.Get[VM](ctx, c, client.Path("vms", id), query)
	// One link that cannot be followed fails the whole request.
	if client.IsServerError(err) && query.Has("follow") {
		return c.linkByLink(ctx, id, parts)
	}
	if err == nil && parts.Tags && vm.Tags == nil {
		vm.Tags = &client.Collection[access.Tag]{}
	}
	return vm, err
}

func (p VMParts) links() string {
	var links []string
	if p.Hardware {
		links = append(links, "disk_attachments.disk", "nics.reported_devices")
	}
	if p.Tags {
		links = append(links, "tags")
	}
	if p.CD {
		links = append(links, "cdroms")
	}
	return strings.Join(links, ",")
}

func (c VMs) linkByLink(ctx context.Context, id string, parts VMParts) (*VM, error) {
	vm, err := c.Get(ctx, id, VMParts{Devices: parts.Devices})
	if err == nil && parts.Hardware {
		vm.Attachments, err = storage.Attachments(c).WithDisks(ctx, client.Path("vms", id, "diskattachments"))
	}
	if err == nil && parts.Hardware {
		vm.NICs = &client.Collection[NIC]{}
		vm.NICs.Items, err = NICs(c).List(ctx, id)
	}
	if err == nil && parts.CD {
		vm.CDROMs, err = client.Get[client.Collection[CDROM]](ctx, c, client.Path("vms", id, "cdroms"), nil)
	}
	if err == nil && parts.Tags {
		if vm.Tags, err = client.Get[client.Collection[access.Tag]](ctx, c, client.Path("vms", id, "tags"), nil); client.IsDenied(err) {
			err = nil
		}
	}
	return vm, err
}

var nextRun = url.Values{"next_run": {"true"}}

// NextRun reads the settings that the VM will have when it next starts.
func (c VMs) NextRun(ctx context.Context, id string) (*VM, error) {
	return client.Get[VM](ctx, c, client.Path("vms", id), nextRun)
}

// List lists every VM, without parts.
func (c VMs) List(ctx context.Context) ([]VM, error) { return client.List[VM](ctx, c, "/vms", nil) }

// ListWithDisks lists every VM with its attachments and their disks. It is slow on a large engine.
func (c VMs) ListWithDisks(ctx context.Context) ([]VM, error) {
	return client.List[VM](ctx, c, "/vms", url.Values{"follow": {"disk_attachments.disk"}})
}

// Named lists the VMs with exactly this name. Each data center can have one.
func (c VMs) Named(ctx context.Context, name string) ([]VM, error) {
	return client.SearchExact(ctx, c, "/vms", "name", name, func(vm VM) *string { return vm.Name })
}

// Tagged lists the VMs that have a tag, or one of its children.
func (c VMs) Tagged(ctx context.Context, tag string) ([]VM, error) {
	if !client.IsSearchable(tag) {
		return nil, nil
	}
	return client.List[VM](ctx, c, "/vms", url.Values{"search": {"tag=" + tag}, "case_sensitive": {"true"}})
}

// Containing lists at least the VMs whose names held word a few seconds ago.
func (c VMs) Containing(ctx context.Context, word string) ([]VM, error) {
	return client.Cached(ctx, c, "VMs containing "+word, func() ([]VM, error) {
		return client.SearchWord[VM](ctx, c, "/vms", "name", word)
	})
}

// Commented lists at least the VMs whose comments hold word.
func (c VMs) Commented(ctx context.Context, word string) ([]VM, error) {
	return client.SearchWord[VM](ctx, c, "/vms", "comment", word)
}

// Create asks for a VM with the id that vm holds. See Await.
func (c VMs) Create(ctx context.Context, vm *VM, clone bool) error {
	_, err := client.Create(ctx, c, "/vms", url.Values{"clone": {strconv.FormatBool(clone)}}, vm,
		func(ctx context.Context) (*VM, error) { return c.Get(ctx, vm.ID, VMParts{}) })
	return err
}

// Update changes a stopped VM, or hot-plugs a running one, and returns it as the
// engine then shows it. On a running VM it discards what was staged before.
func (c VMs) Update(ctx context.Context, id string, change Settings) (*VM, error) {
	if change.Cluster != nil || change.Name != nil {
		defer c.ForgetCache() // the VM leaves its affinity groups, or the searches for its name
	}
	request, parts := &VM{Settings: change}, VMParts{Devices: change.HasDevices()}
	landed := func(ctx context.Context) (bool, error) { // a device that is not read would pass for one that is off
		vm, err := c.Get(ctx, id, parts)
		return err == nil && client.Shows(vm, request), err
	}
	if err := client.Put(ctx, c, client.Path("vms", id), nil, request, landed); err != nil {
		return nil, err
	}
	if change.Lease != nil { // it shows at once, while a storage task still writes it
		if err := c.AwaitJobs(ctx, "the lease"); err != nil {
			return nil, err
		}
	}
	return readBack(c.Get(ctx, id, parts))
}

// Stage has the engine validate change in full. What can change live does so at once, and the rest at the
// next start. It returns the next-run settings. The change must hold all of the VM's initialization: see Fragile.
func (c VMs) Stage(ctx context.Context, id string, change Settings) (*VM, error) {
	if err := client.Update(ctx, c, client.Path("vms", id), nextRun, &VM{Settings: change}); err != nil {
		return nil, err
	}
	return readBack(c.NextRun(ctx, id))
}

// readBack keeps a failed read from passing for a refusal of the write before it.
func readBack(vm *VM, err error) (*VM, error) {
	if _, refused := errors.AsType[*client.Fault](err); refused {
		return nil, fmt.Errorf("the engine accepted the change, but reading it back failed: %s", err.Error())
	}
	return vm, err
}

// Delete deletes a stopped VM and every unshared disk that is attached to it. The disks go in the background.
func (c VMs) Delete(ctx context.Context, id string, holds client.Precondition) error {
	return client.Remove(ctx, client.Provided(c, holds), client.Path("vms", id))
}

// BasedOn lists the VMs whose disks lie on a template's. Full clones are not among them.
func (c VMs) BasedOn(ctx context.Context, templateID string) ([]VM, error) {
	vms, err := c.List(ctx)
	return slices.DeleteFunc(vms, func(vm VM) bool { return vm.Template.RefID() != templateID }), err
}

// OperatingSystem is a value that a VM's OS type can have.
type OperatingSystem struct {
	Name         string `xml:"name"`
	Architecture string `xml:"architecture"`
	// TPM is supported, unsupported or required. Older engines do not say.
	TPM string `xml:"tpm_support"`
}

// OperatingSystems lists the OS types. The engine silently stores any other as "other".
func (c VMs) OperatingSystems(ctx context.Context) ([]OperatingSystem, error) {
	return client.ListCached[OperatingSystem](ctx, c, "/operatingsystems")
}
