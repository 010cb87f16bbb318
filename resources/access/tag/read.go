package tag

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/access"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/lookup/named"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (m model, err error) {
	if r.Prior.ID.Get() == access.RootTagID {
		return m, errors.New("it is the root of all tags, which belongs to the engine")
	}
	tag, err := e.Tags.Get(ctx, r.Prior.ID.Get())
	if err != nil {
		return m, err
	}
	if link(mapping.FromEngine, &m, tag); m.ParentID.Get() == access.RootTagID {
		m.ParentID = schema.String{}
	}
	return m, nil
}

func importTag(ctx context.Context, e engine, id string) (m model, err error) {
	m.ID, err = lookup.ResolveID("tag", id, candidate, func() ([]access.Tag, error) { return e.Tags.List(ctx) })
	return m, err
}

func conflict(ctx context.Context, e engine, planned model) (string, error) {
	tag, err := e.Tags.Named(ctx, planned.Name.Get())
	return lookup.Taken(client.Value(tag).ID, err)
}

func candidate(tag access.Tag) lookup.Candidate {
	return lookup.Candidate{ID: tag.ID, Name: client.Value(tag.Name)}
}

func fromOVirt(raw []byte) (model, error) {
	return declared.Pick(declared.Decode(raw), attr.ID, attr.Name), nil
}

// DataSource is data "zvirt_tag".
var DataSource = named.Source("zvirt_tag", "tag", candidate,
	func(ctx context.Context, e engine) ([]access.Tag, error) { return e.Tags.List(ctx) })
