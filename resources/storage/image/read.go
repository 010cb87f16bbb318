package image

import (
	"context"
	"errors"
	"strings"

	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/resources/storage/disk"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	d, err := e.Disks.Get(ctx, r.Prior.ID.Get())
	if err != nil {
		return model{}, err
	} else if d.Size == nil {
		return model{}, errors.New("it is a direct LUN, not an image")
	}
	m := declared.Pick(r.Prior, attr.SourceFile, attr.SourceURL, attr.SHA256) // the engine knows none of them
	link(mapping.FromEngine, &m, d)
	m.StorageDomainID, m.Status = schema.NonZero(d.DomainID()), schema.NonZero(string(d.Status))
	m.Format, m.ContentType, m.Size = schema.FromPtr(d.Format), schema.FromPtr(d.ContentType), schema.FromPtr(d.Size)
	return m, nil
}

func importImage(ctx context.Context, e engine, id string) (m model, err error) {
	m.Meta, err = disk.Resolve(ctx, e.Disks, id)
	return m, err
}

var moves = map[string]func([]byte) (model, error){"ovirt_disk_from_image": fromOVirt, "ovirt_image_transfer": fromOVirt}

// fromOVirt keeps the id and the source. The refresh reads the rest.
func fromOVirt(raw []byte) (model, error) {
	m := declared.Pick(declared.Decode(raw), attr.ID, attr.Alias, attr.SourceFile, attr.SourceURL)
	// The source_url of an ovirt_image_transfer may be a local file.
	if path := strings.TrimPrefix(m.SourceURL.Get(), "file://"); strings.HasPrefix(path, "/") {
		m.SourceFile, m.SourceURL = schema.Known(path), schema.String{}
	}
	return m, nil
}
