package template

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/mapping"
	"terraform-provider-zvirt/schema"
)

func read(ctx context.Context, e engine, r *lifecycle.Read[model]) (model, error) {
	t, err := e.Templates.Current(ctx, r.Prior.ID.Get())
	if err != nil {
		return model{}, err
	}
	refreshed.Add(e.Run, t.ID, true)
	m := declared.Pick(r.Prior, attr.VMID, attr.SnapshotID, attr.Seal) // the engine keeps no record of how it was made
	link(mapping.FromEngine, &m, t)
	m.VersionNumber, m.BaseID = schema.FromPtr(t.VersionNumber), schema.NonZero(t.Base.RefID())
	m.ClusterID, m.Status = schema.NonZero(t.Cluster.RefID()), schema.NonZero(t.Status)
	m.Disks, err = observeDisks(ctx, e, r)
	return m, err
}

// importTemplate takes an id, NAME for the base version, or NAME/VERSION_NAME.
func importTemplate(ctx context.Context, e engine, id string) (m model, err error) {
	name, _, versioned := strings.Cut(id, "/")
	candidate := func(t compute.Template) lookup.Candidate {
		c := lookup.Candidate{ID: t.ID, Name: name}
		c.Where = fmt.Sprintf("version %d in cluster %s", client.Value(t.VersionNumber), t.Cluster.RefID())
		if versioned {
			c.Name += "/" + client.Value(t.VersionName)
		}
		return c
	}
	m.ID, err = lookup.ResolveID("template", id, candidate, func() ([]compute.Template, error) {
		named, err := e.Templates.Named(ctx, name)
		return slices.DeleteFunc(named, func(t compute.Template) bool { return !versioned && !t.IsBase() }), err
	})
	if err == nil && m.ID.Get() == compute.BlankTemplateID {
		err = errors.New("it belongs to the engine. Use the zvirt_template data source for Blank")
	}
	return m, err
}

// fromOVirt keeps the id and the source. The oVirt provider never seals, but may have imported a template that is sealed.
func fromOVirt(raw []byte) (model, error) {
	return declared.Pick(declared.Decode(raw), attr.ID, attr.Name, attr.VMID), nil
}
