package site

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
)

// StoredDisk is a disk, as far as it matters to its domain.
type StoredDisk struct {
	ID          string `xml:"id,attr"`
	Alias       string `xml:"alias"`
	ContentType string `xml:"content_type"`
}

// Content is what the engine knows to lie on a domain.
type Content struct {
	VMs       []Guest
	Templates []Named
	// Disks leaves out those in which the engine keeps its own records.
	Disks []StoredDisk
}

// Content reads a domain's content afresh.
func (c StorageDomains) Content(ctx context.Context, id string) (Content, error) {
	return c.content(ctx, id, nil)
}

// Unregistered reads what lies on an active domain, and is not registered in the engine.
func (c StorageDomains) Unregistered(ctx context.Context, id string) (Content, error) {
	return c.content(ctx, id, url.Values{"unregistered": {"true"}})
}

func (c StorageDomains) content(ctx context.Context, id string, query url.Values) (found Content, err error) {
	if found.VMs, err = client.List[Guest](ctx, c, client.Path("storagedomains", id, "vms"), query); err != nil {
		return found, err
	}
	if found.Templates, err = client.List[Named](ctx, c, client.Path("storagedomains", id, "templates"), query); err != nil {
		return found, err
	}
	found.Disks, err = client.List[StoredDisk](ctx, c, client.Path("storagedomains", id, "disks"), query)
	found.Disks = slices.DeleteFunc(found.Disks, func(d StoredDisk) bool { return d.ContentType == "ovf_store" })
	return found, err
}

// LooseDisks returns the disks that belong to none of the content's VMs and templates.
func (c StorageDomains) LooseDisks(ctx context.Context, content Content) ([]StoredDisk, error) {
	var owned []client.Ref
	for _, vm := range content.VMs {
		attached, err := client.List[client.Ref](ctx, c, client.Path("vms", vm.ID, "diskattachments"), nil)
		if owned = append(owned, attached...); client.UnlessGone(err) != nil {
			return nil, err
		}
	}
	for _, template := range content.Templates {
		attached, err := client.List[client.Ref](ctx, c, client.Path("templates", template.ID, "diskattachments"), nil)
		if owned = append(owned, attached...); client.UnlessGone(err) != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(slices.Clone(content.Disks), func(d StoredDisk) bool {
		isSavedMemory := strings.HasPrefix(d.ContentType, "memory_") && len(content.VMs) > 0
		return isSavedMemory || slices.Contains(owned, client.Ref{ID: d.ID})
	}), nil
}
