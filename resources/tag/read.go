package tag

import (
	"context"
	"errors"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[model]) (m model, err error) {
	if r.Prior.ID.Get() == client.RootTagID {
		return m, errors.New("it is the root of all tags, which belongs to the engine")
	}
	tag, err := engine.Tag(ctx, r.Prior.ID.Get())
	if err != nil {
		return m, err
	}
	if link(resources.FromEngine, &m, tag); m.ParentID.Get() == client.RootTagID {
		m.ParentID = schema.String{}
	}
	return m, nil
}

func importTag(ctx context.Context, engine *resources.Engine, id string) (m model, err error) {
	m.ID, err = resources.ResolveID("tag", id, func() ([]resources.Candidate, error) {
		tags, err := engine.Tags(ctx)
		return resources.Candidates(tags, func(tag client.Tag) resources.Candidate {
			return resources.Candidate{ID: tag.ID, Name: client.Value(tag.Name)}
		}), err
	})
	return m, err
}

func conflict(ctx context.Context, engine *resources.Engine, planned model) (string, error) {
	tag, err := engine.TagNamed(ctx, planned.Name.Get())
	return resources.Taken(client.Value(tag).ID, err)
}
