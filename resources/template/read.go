package template

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, engine *resources.Engine, r *resources.Read[Model]) (Model, error) {
	t, err := engine.CurrentTemplate(ctx, r.Prior.ID.Get())
	if err != nil {
		return Model{}, err
	}
	m := declared.Pick(r.Prior, "vm_id", "snapshot_id", "seal") // the engine keeps no record of how it was made
	link(resources.FromEngine, &m, t)
	m.VersionNumber, m.BaseID = schema.FromPtr(t.VersionNumber), schema.NonZero(t.Base.RefID())
	m.ClusterID, m.Status = schema.NonZero(t.Cluster.RefID()), schema.NonZero(t.Status)
	return m, nil
}

// importTemplate takes an id, NAME for the base version, or NAME/VERSION_NAME.
func importTemplate(ctx context.Context, engine *resources.Engine, id string) (m Model, err error) {
	name, _, versioned := strings.Cut(id, "/")
	m.ID, err = resources.ResolveID("template", id, func() ([]resources.Candidate, error) {
		named, err := engine.TemplatesNamed(ctx, name)
		return resources.Candidates(slices.DeleteFunc(named, func(t client.Template) bool { return !versioned && !t.IsBase() }), func(t client.Template) resources.Candidate {
			c := resources.Candidate{ID: t.ID, Name: name, Where: fmt.Sprintf("version %d in cluster %s", client.Value(t.VersionNumber), t.Cluster.RefID())}
			if versioned {
				c.Name += "/" + client.Value(t.VersionName)
			}
			return c
		}), err
	})
	if err == nil && m.ID.Get() == client.BlankTemplateID {
		err = errors.New("it belongs to the engine. Use the zvirt_template data source for Blank")
	}
	return m, err
}

// fromOVirt keeps the id and the source. The oVirt provider never seals, but may have imported a template that is sealed.
func fromOVirt(raw []byte) (Model, error) {
	return declared.Pick(declared.Decode(raw), "id", "name", "vm_id"), nil
}
