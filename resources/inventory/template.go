package inventory

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

type template struct {
	resources.Key
	DataCenterID, ClusterID     schema.String
	VersionNumber               schema.Int
	VersionName, BaseID         schema.String
	Description, OSType, Status schema.String
	Memory                      schema.Int
	Latest                      schema.Bool
	DiskAliases                 schema.Set[string]
}

func (m *template) facts() []*schema.Attribute {
	return []*schema.Attribute{
		schema.Attr(&m.BaseID, "base_template_id", "The first version of this template.", schema.Computed),
		schema.Attr(&m.Description, "description", "The description.", schema.Computed),
		schema.Attr(&m.OSType, "os_type", "The guest's system.", schema.Computed),
		schema.Attr(&m.Status, "status", "`ok`, `locked` or `illegal`.", schema.Computed),
		schema.Attr(&m.Memory, "memory", "The memory in bytes.", schema.Computed),
	}
}

func templateOf(t client.Template, p places) template {
	return template{
		Key: resources.KeyOf(t.ID, client.Value(t.Name)), ClusterID: schema.NonZero(t.Cluster.RefID()), DataCenterID: schema.NonZero(p.dataCenterOf[t.Cluster.RefID()]),
		VersionNumber: schema.FromPtr(t.VersionNumber), VersionName: schema.FromPtr(t.VersionName), BaseID: schema.NonZero(t.Base.RefID()),
		Description: schema.Known(client.Value(t.Description)), OSType: schema.FromPtr(t.OSType), Status: schema.Known(t.Status), Memory: schema.FromPtr(t.Memory),
	}
}

// Template is data "zvirt_template".
var Template resources.Source = &resources.DataSource[template]{
	Name: "zvirt_template", Noun: "template",
	Schema: schema.Declare("Finds a template. A name means the base version unless another is asked for, so that publishing a version replaces no VM.", func(m *template) []*schema.Attribute {
		return append(slices.Concat(m.Attributes("template"), m.facts()), dataCenterAttribute(&m.DataCenterID),
			schema.Attr(&m.ClusterID, "cluster_id", "The template's cluster. If set, narrows the lookup to the templates that this cluster can use.", schema.Inherited, schema.UUID),
			schema.Attr(&m.VersionNumber, "version_number", "The version, counted from 1. Chooses it if set.", schema.Inherited, schema.Between(1, 1<<31)),
			schema.Attr(&m.VersionName, "version_name", "The version's name. Chooses it if set.", schema.Inherited),
			schema.Attr(&m.Latest, "latest", "Chooses the newest version. A VM made from it is then replaced with each new one."),
			schema.Attr(&m.DiskAliases, "disk_aliases", "The aliases of the template's disks.", schema.Computed))
	}),
	Validate: func(config template, d *schema.Diagnostics) {
		if config.Validate(d); config.Latest.Get() && (config.VersionNumber.IsKnown() || config.VersionName.IsKnown() || config.ID.IsKnown()) {
			d.Errorf(schema.At("latest"), "Contradictory settings", "latest chooses a version, as id, version_number and version_name do. Keep one of them.")
		}
	},
	Read: readTemplate,
}

func readTemplate(ctx context.Context, engine *resources.Engine, config template) (template, error) {
	places, err := readPlaces(ctx, engine)
	if err != nil {
		return config, err
	}
	all, err := engine.Templates(ctx)
	if err != nil {
		return config, err
	}
	t, err := resources.Find(config.Lookup("template", "Set datacenter_id, cluster_id or version_number."),
		where(all, func(t client.Template) bool {
			inScope := t.Cluster == nil || places.passes(config.DataCenterID, config.ClusterID, places.dataCenterOf[t.Cluster.ID])
			return inScope && config.wantsVersion(t, all)
		}),
		func(t client.Template) resources.Candidate {
			return resources.Candidate{ID: t.ID, Name: client.Value(t.Name),
				Where: fmt.Sprintf("version %d %s", client.Value(t.VersionNumber), places.in(places.dataCenterOf[t.Cluster.RefID()]))}
		})
	if err != nil && (config.VersionNumber.IsKnown() || config.VersionName.IsKnown()) {
		return config, resources.While("among those of the version asked for", err)
	} else if err != nil {
		return config, err
	}
	disks, err := engine.TemplateDisks(ctx, t.ID)
	var aliases []string
	for _, disk := range disks {
		aliases = append(aliases, disk.Alias())
	}
	slices.Sort(aliases)
	m := templateOf(t, places)
	if m.DiskAliases = schema.SetOf(slices.Compact(aliases)); client.IsDenied(err) {
		return m, nil
	}
	return m, err
}

func (m template) wantsVersion(t client.Template, all []client.Template) bool {
	switch {
	case m.Latest.Get():
		return !slices.ContainsFunc(all, func(other client.Template) bool {
			return other.Base.RefID() == t.Base.RefID() && client.Value(other.VersionNumber) > client.Value(t.VersionNumber)
		})
	case m.ID.IsKnown() || m.VersionNumber.IsKnown() || m.VersionName.IsKnown():
		return resources.Passes(m.VersionNumber, client.Value(t.VersionNumber)) && resources.Passes(m.VersionName, client.Value(t.VersionName))
	default:
		return t.IsBase()
	}
}
