package client

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

// VM is a virtual machine. Its collections are nil unless they were read.
type VM struct {
	XMLName xml.Name `xml:"vm"`
	ID      string   `xml:"id,attr,omitempty"`
	Settings
	// Template is Blank for a full clone, whose source is OriginalTemplate.
	Template         *Ref     `xml:"template"`
	OriginalTemplate *Ref     `xml:"original_template"`
	Status           VMStatus `xml:"status,omitempty"`
	Host             *Ref     `xml:"host"`
	Pool             *Ref     `xml:"vm_pool"`
	StartTime        string   `xml:"start_time,omitempty"`
	// RunOnce means that the boot order shown is a temporary one.
	RunOnce bool `xml:"run_once,omitempty"`
	// HasNextRun stays true until the next power-off, even when nothing differs any more.
	HasNextRun  bool                    `xml:"next_run_configuration_exists,omitempty"`
	Attachments *Collection[Attachment] `xml:"disk_attachments"`
	NICs        *Collection[NIC]        `xml:"nics"`
	Tags        *Collection[Tag]        `xml:"tags"`
	CDROMs      *Collection[CDROM]      `xml:"cdroms"`
}

// Source returns the id of the template that the VM was made from, or "" if the engine no longer says.
func (vm *VM) Source() string {
	if vm.Template.RefID() != BlankTemplateID {
		return vm.Template.RefID()
	}
	return vm.OriginalTemplate.RefID()
}

// VMParts says what to read beside a VM's settings.
type VMParts struct {
	Hardware bool // NICs, and attachments with their disks
	Tags     bool // left nil for a user who may not read them
	CD       bool
	Devices  bool // SerialConsole and TPM
}

// VM reads a VM with its parts, normally in one request.
func (c *Client) VM(ctx context.Context, id string, parts VMParts) (*VM, error) {
	query := url.Values{}
	if parts.Devices {
		query.Set("all_content", "true")
	}
	if links := parts.links(); links != "" {
		query.Set("follow", links)
	}
	vm, err := get[VM](ctx, c, path("vms", id), query)
	// One link that cannot be followed fails the whole request.
	if isServerError(err) && query.Has("follow") {
		return c.vmLinkByLink(ctx, id, parts)
	}
	if err == nil && parts.Tags && vm.Tags == nil {
		vm.Tags = &Collection[Tag]{}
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

func (c *Client) vmLinkByLink(ctx context.Context, id string, parts VMParts) (*VM, error) {
	vm, err := c.VM(ctx, id, VMParts{Devices: parts.Devices})
	if err == nil && parts.Hardware {
		vm.Attachments, err = c.attachmentsWithDisks(ctx, path("vms", id, "diskattachments"))
	}
	if err == nil && parts.Hardware {
		vm.NICs = &Collection[NIC]{}
		vm.NICs.Items, err = c.NICs(ctx, id)
	}
	if err == nil && parts.CD {
		vm.CDROMs, err = get[Collection[CDROM]](ctx, c, path("vms", id, "cdroms"), nil)
	}
	if err == nil && parts.Tags {
		if vm.Tags, err = get[Collection[Tag]](ctx, c, path("vms", id, "tags"), nil); IsDenied(err) {
			err = nil
		}
	}
	return vm, err
}

var nextRun = url.Values{"next_run": {"true"}}

// NextRun reads the settings that the VM will have when it next starts.
func (c *Client) NextRun(ctx context.Context, id string) (*VM, error) {
	return get[VM](ctx, c, path("vms", id), nextRun)
}

// VMs lists every VM, without parts.
func (c *Client) VMs(ctx context.Context) ([]VM, error) { return list[VM](ctx, c, "/vms", nil) }

// VMsWithDisks lists every VM with its attachments and their disks. It is slow on a large engine.
func (c *Client) VMsWithDisks(ctx context.Context) ([]VM, error) {
	return list[VM](ctx, c, "/vms", url.Values{"follow": {"disk_attachments.disk"}})
}

// VMsNamed lists the VMs with exactly this name. Each data center can have one.
func (c *Client) VMsNamed(ctx context.Context, name string) ([]VM, error) {
	return searchExact(ctx, c, "/vms", "name", name, func(vm VM) *string { return vm.Name })
}

// VMsTagged lists the VMs that have a tag, or one of its children.
func (c *Client) VMsTagged(ctx context.Context, tag string) ([]VM, error) {
	if !plainName.MatchString(tag) {
		return nil, nil
	}
	return list[VM](ctx, c, "/vms", url.Values{"search": {"tag=" + tag}, "case_sensitive": {"true"}})
}

// VMsContaining lists at least the VMs whose names held word a few seconds ago.
func (c *Client) VMsContaining(ctx context.Context, word string) ([]VM, error) {
	return cached(ctx, c, "VMs containing "+word, func() ([]VM, error) { return searchWord[VM](ctx, c, "/vms", "name", word) })
}

// VMsCommented lists at least the VMs whose comments hold word.
func (c *Client) VMsCommented(ctx context.Context, word string) ([]VM, error) {
	return searchWord[VM](ctx, c, "/vms", "comment", word)
}

// CreateVM asks for a VM with the id that vm holds. See AwaitVM.
func (c *Client) CreateVM(ctx context.Context, vm *VM, clone bool) error {
	_, err := create(ctx, c, "/vms", url.Values{"clone": {strconv.FormatBool(clone)}}, vm,
		func(ctx context.Context) (*VM, error) { return c.VM(ctx, vm.ID, VMParts{}) })
	return err
}

// UpdateVM changes a stopped VM, or hot-plugs a running one, and returns it as the
// engine then shows it. On a running VM it discards what was staged before.
func (c *Client) UpdateVM(ctx context.Context, id string, change Settings) (*VM, error) {
	if change.Cluster != nil {
		defer c.inventory.invalidate("/clusters") // the VM leaves its affinity groups
	}
	if err := update(ctx, c, path("vms", id), nil, &VM{Settings: change}); err != nil {
		return nil, err
	}
	if change.Lease != nil { // it shows at once, while a storage task still writes it
		if err := c.awaitJobs(ctx, "the lease"); err != nil {
			return nil, err
		}
	}
	return readBack(c.VM(ctx, id, VMParts{Devices: change.SerialConsole != nil || change.TPM != nil}))
}

// StageVM has the engine validate change in full. What can change live does so at once, and the rest at the
// next start. It returns the next-run settings. The change must hold all of the VM's initialization: see Fragile.
func (c *Client) StageVM(ctx context.Context, id string, change Settings) (*VM, error) {
	if err := update(ctx, c, path("vms", id), nextRun, &VM{Settings: change}); err != nil {
		return nil, err
	}
	return readBack(c.NextRun(ctx, id))
}

// readBack keeps a failed read from passing for a refusal of the write before it.
func readBack(vm *VM, err error) (*VM, error) {
	if _, refused := errors.AsType[*Fault](err); refused {
		return nil, fmt.Errorf("the engine accepted the change, but reading it back failed: %s", err.Error())
	}
	return vm, err
}

// DeleteVM deletes a stopped VM and every unshared disk that is attached to it. The disks go in the background.
func (c *Client) DeleteVM(ctx context.Context, id string) error {
	return c.remove(ctx, path("vms", id), nil)
}
