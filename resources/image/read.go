package image

import (
	"context"
	"errors"

	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/resources/disk"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[Model]) (Model, error) {
	d, err := engine.Disk(ctx, r.Prior.ID.Get())
	if err != nil {
		return Model{}, err
	} else if d.Size == nil {
		return Model{}, errors.New("it is a direct LUN, not an image")
	}
	m := declared.Pick(r.Prior, "source_file", "source_url", "sha256") // the engine knows none of them
	link(resources.FromEngine, &m, d)
	m.StorageDomainID, m.Status = schema.NonZero(d.DomainID()), schema.NonZero(string(d.Status))
	m.Format, m.ContentType, m.Size = schema.FromPtr(d.Format), schema.FromPtr(d.ContentType), schema.FromPtr(d.Size)
	return m, nil
}

func importImage(ctx context.Context, engine *resources.Engine, id string) (Model, error) {
	found, err := disk.Resource.Import(ctx, engine, id)
	return Model{Meta: found.Meta}, err
}

// fromOVirt keeps the id and the source. The refresh reads the rest.
func fromOVirt(raw []byte) (Model, error) {
	return declared.Pick(declared.Decode(raw), "id", "alias", "source_file"), nil
}
