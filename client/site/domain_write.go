package site

import (
	"context"
	"encoding/xml"
	"errors"
	"net/url"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"terraform-provider-zvirt/client"
)

// The statuses of a storage domain that the provider acts on.
const (
	DomainActive      = "active"
	DomainMaintenance = "maintenance"
	DomainUnattached  = "unattached"
)

// DomainSettings is what can be set on a storage domain.
type DomainSettings struct {
	XMLName         xml.Name    `xml:"storage_domain"`
	ID              string      `xml:"id,attr,omitempty"`
	Name            *string     `xml:"name"`
	Description     *string     `xml:"description"`
	Comment         *string     `xml:"comment"`
	WarnPercent     *int64      `xml:"warning_low_space_indicator"`
	CriticalGiB     *int64      `xml:"critical_space_action_blocker"`
	WipeAfterDelete *bool       `xml:"wipe_after_delete"`
	Type            string      `xml:"type,omitempty"`
	Storage         *Storage    `xml:"storage"`
	Host            *client.Ref `xml:"host"`
	Import          bool        `xml:"import,omitempty"`
	// DataCenters is only read.
	DataCenters *client.Collection[client.Ref] `xml:"data_centers"`
}

// DataCenterID is "" for a domain that is not attached.
func (d DomainSettings) DataCenterID() string {
	for _, dataCenter := range d.DataCenters.All() {
		return dataCenter.ID
	}
	return ""
}

// Storage is what a domain lies on.
type Storage struct {
	Type    string `xml:"type"`
	Address string `xml:"address,omitempty"`
	Path    string `xml:"path,omitempty"`
	VFSType string `xml:"vfs_type,omitempty"`
	Mount
	// LUNs are sent here, and read back in the Group.
	LUNs  *LUNs        `xml:"logical_units"`
	Group *VolumeGroup `xml:"volume_group"`
}

// Mount is how hosts mount a domain that is made of files.
type Mount struct {
	NFSVersion *string `xml:"nfs_version"`
	Options    *string `xml:"mount_options"`
}

// VolumeGroup is the LUNs of a domain.
type VolumeGroup struct {
	ID   string `xml:"id,attr"`
	LUNs []LUN  `xml:"logical_units>logical_unit"`
}

// ErrOccupied means that a path holds a storage domain already.
var ErrOccupied = errors.New("the path holds a storage domain already")

// Settings reads a domain afresh.
func (c StorageDomains) Settings(ctx context.Context, id string) (*DomainSettings, error) {
	return client.Get[DomainSettings](ctx, c, client.Path("storagedomains", id), nil)
}

// Named reads a domain by its exact name.
func (c StorageDomains) Named(ctx context.Context, name string) (*DomainSettings, error) {
	return c.Find(ctx, func(d DomainSettings) bool { return client.Value(d.Name) == name })
}

// Find reads the domains afresh, and returns the first that is wanted.
func (c StorageDomains) Find(ctx context.Context, wanted func(DomainSettings) bool) (*DomainSettings, error) {
	all, err := client.List[DomainSettings](ctx, c, "/storagedomains", nil)
	return client.First(all, err, wanted)
}

// Create writes a new domain onto empty storage, and returns its id. It is not attached yet.
func (c StorageDomains) Create(ctx context.Context, settings DomainSettings) (string, error) {
	// The engine would take over a domain that lies on the path. Given an id, it looks for that one there instead,
	// and fails. On an empty path it ignores the id.
	settings.ID = uuid.NewString()
	id, err := c.TakeBack(ctx, settings)
	if client.IsServerError(err) && client.Says(err, "General command validation failure") && settings.Storage.Path != "" {
		return "", ErrOccupied
	}
	return id, err
}

// TakeBack is Create for storage that holds a domain. One on LUNs needs Import, and its ID from Unregistered.
func (c StorageDomains) TakeBack(ctx context.Context, settings DomainSettings) (string, error) {
	made, err := client.Create(ctx, c, "/storagedomains", nil, &settings, func(ctx context.Context) (*DomainSettings, error) {
		return c.Named(ctx, client.Value(settings.Name))
	})
	return client.Value(made).ID, err
}

// Update changes a domain that is attached. The engine ignores a new address or path.
func (c StorageDomains) Update(ctx context.Context, id string, change DomainSettings) error {
	return client.Update(ctx, c, client.Path("storagedomains", id), nil, &change)
}

// Extend adds LUNs to an active domain.
func (c StorageDomains) Extend(ctx context.Context, id, hostID string, more Storage) error {
	change := DomainSettings{Host: &client.Ref{ID: hostID}, Storage: &more}
	return client.Put(ctx, c, client.Path("storagedomains", id), nil, &change, func(ctx context.Context) (bool, error) {
		domain, err := c.Settings(ctx, id)
		isNew := func(lun LUN) bool { return lun.ID == more.LUNs.Items[0].ID }
		return err == nil && slices.ContainsFunc(client.Value(domain.Storage.Group).LUNs, isNew), err
	})
}

// Remount changes how a domain in maintenance is mounted.
func (c StorageDomains) Remount(ctx context.Context, id, hostID string, mount Mount) error {
	connections, err := client.List[client.Ref](ctx, c, client.Path("storagedomains", id, "storageconnections"), nil)
	for _, connection := range connections {
		change := struct {
			XMLName xml.Name   `xml:"storage_connection"`
			Host    client.Ref `xml:"host"`
			Mount
		}{Host: client.Ref{ID: hostID}, Mount: mount}
		err = errors.Join(err, client.Put(ctx, c, client.Path("storageconnections", connection.ID), nil, &change, client.HarmlessTwice))
	}
	return err
}

// Forget takes a domain that is not attached out of the engine. With format, all that it holds is erased.
func (c StorageDomains) Forget(ctx context.Context, id, hostID string, format bool) error {
	query := url.Values{"host": {hostID}, "format": {strconv.FormatBool(format)}}
	return client.UnlessGone(client.Delete(ctx, c, client.Path("storagedomains", id), query, func(ctx context.Context) (bool, error) {
		_, err := c.Settings(ctx, id)
		there, err := client.Exists(err)
		return !there && err == nil, err
	}))
}
