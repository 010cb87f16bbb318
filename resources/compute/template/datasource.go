package template

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/resources/site/datacenter"
	"terraform-provider-zvirt/schema"
)

type facts struct {
	lookup.Key
	DataCenterID, ClusterID     schema.String
	VersionNumber               schema.Int
	VersionName, BaseID         schema.String
	Description, OSType, Status schema.String
	Memory                      schema.Int
	Latest                      schema.Bool
	DiskAliases                 schema.Set[string]
}

func (m *facts) attributes() schema.Fields {
	return schema.Fields{
		schema.Attr(&m.BaseID, "base_template_id", "The first version of this template.", schema.Computed),
		schema.Attr(&m.Description, "description", "The description.", schema.Computed),
		schema.Attr(&m.OSType, "os_type", "The guest's system.", schema.Computed),
		schema.Attr(&m.Status, "status", "`ok`, `locked` or `illegal`.", schema.Computed),
		schema.Attr(&m.Memory, "memory", "The memory in bytes.", schema.Computed),
	}
}

func factsOf(t compute.Template, p datacenter.Places) facts {
	return facts{
		Key: lookup.KeyOf(t.ID, client.Value(t.Name)), ClusterID: schema.NonZero(t.Cluster.RefID()),
		DataCenterID:  schema.NonZero(p.OfCluster[t.Cluster.RefID()]),
		VersionNumber: schema.FromPtr(t.VersionNumber), VersionName: schema.FromPtr(t.VersionName), BaseID: schema.NonZero(t.Base.RefID()),
		Description: schema.Known(client.Value(t.Description)), OSType: schema.FromPtr(t.OSType),
		Status: schema.Known(t.Status), Memory: schema.FromPtr(t.Memory),
	}
}

var factsSchema = schema.Declare("Finds a template. A name means the base version unless another is asked for, "+
	"so that publishing a version replaces no VM.", func(m *facts) schema.Fields {
	return append(slices.Concat(m.Attributes("template"), m.attributes()), datacenter.Scope(&m.DataCenterID),
		schema.Attr(&m.ClusterID, "cluster_id", "The template's cluster. "+
			"If set, narrows the lookup to the templates that this cluster can use.", schema.Inherited, schema.UUID),
		schema.Attr(&m.VersionNumber, "version_number", "The version, counted from 1. Chooses it if set.",
			schema.Inherited, schema.Between(1, 1<<31)),
		schema.Attr(&m.VersionName, "version_name", "The version's name. Chooses it if set.", schema.Inherited),
		schema.Attr(&m.Latest, "latest", "Chooses the newest version. A VM made from it is then replaced with each new one."),
		schema.Attr(&m.DiskAliases, "disk_aliases", "The aliases of the template's disks.", schema.Computed))
})

// DataSource is data "zvirt_template".
var DataSource = &lifecycle.DataSource[facts, engine]{
	Name: "zvirt_template", Noun: "template",
	Schema: factsSchema,
	Validate: func(config facts, d *schema.Diagnostics) {
		config.Validate(d)
		if config.Latest.Get() && (config.VersionNumber.IsKnown() || config.VersionName.IsKnown() || config.ID.IsKnown()) {
			d.Errorf(factsSchema.Fields.Latest, "Contradictory settings",
				"latest chooses a version, as id, version_number and version_name do. Keep one of them.")
		}
	},
	Read: readFacts,
}

func readFacts(ctx context.Context, e engine, config facts) (facts, error) {
	places, err := datacenter.ReadPlaces(ctx, e.DataCenters)
	if err != nil {
		return config, err
	}
	all, err := e.Templates.List(ctx)
	if err != nil {
		return config, err
	}
	wanted := lookup.Where(all, func(t compute.Template) bool {
		inScope := t.Cluster == nil || places.Pass(config.DataCenterID, config.ClusterID, places.OfCluster[t.Cluster.ID])
		return inScope && config.wantsVersion(t, all)
	})
	query := config.Query("template", "Set datacenter_id, cluster_id or version_number.")
	t, err := lookup.Find(query, wanted, nil, func(t compute.Template) lookup.Candidate {
		where := fmt.Sprintf("version %d %s", client.Value(t.VersionNumber), places.In(places.OfCluster[t.Cluster.RefID()]))
		return lookup.Candidate{ID: t.ID, Name: client.Value(t.Name), Where: where}
	})
	if err != nil && (config.VersionNumber.IsKnown() || config.VersionName.IsKnown()) {
		return config, lifecycle.While("among those of the version asked for", err)
	} else if err != nil {
		return config, err
	}
	disks, err := e.Templates.Disks(ctx, t.ID)
	var aliases []string
	for _, disk := range disks {
		aliases = append(aliases, disk.Alias())
	}
	slices.Sort(aliases)
	m := factsOf(t, places)
	if m.DiskAliases = schema.SetOf(slices.Compact(aliases)); client.IsDenied(err) {
		return m, nil
	}
	return m, err
}

func (m facts) wantsVersion(t compute.Template, all []compute.Template) bool {
	switch {
	case m.Latest.Get():
		return !slices.ContainsFunc(all, func(other compute.Template) bool {
			return other.Base.RefID() == t.Base.RefID() && client.Value(other.VersionNumber) > client.Value(t.VersionNumber)
		})
	case m.ID.IsKnown() || m.VersionNumber.IsKnown() || m.VersionName.IsKnown():
		return lookup.Passes(m.VersionNumber, client.Value(t.VersionNumber)) && lookup.Passes(m.VersionName, client.Value(t.VersionName))
	default:
		return t.IsBase()
	}
}

type plural struct {
	NamePattern, DataCenterID, ClusterID schema.String
	lookup.Found[facts]
}

// Plural is data "zvirt_templates".
var Plural = &lifecycle.DataSource[plural, engine]{
	Name: "zvirt_templates", Noun: "templates",
	Schema: schema.Declare("Lists every version of the templates. Blank belongs to every data center.", func(m *plural) schema.Fields {
		return append(m.Results("templates", "name and version", func(t *facts) (*lookup.Key, schema.Fields) {
			return &t.Key, append(t.attributes(),
				schema.Attr(&t.DataCenterID, "datacenter_id", "The data center.", schema.Computed),
				schema.Attr(&t.ClusterID, "cluster_id", "The cluster.", schema.Computed),
				schema.Attr(&t.VersionNumber, "version_number", "The version, counted from 1.", schema.Computed),
				schema.Attr(&t.VersionName, "version_name", "The version's name.", schema.Computed))
		}), lookup.NamePattern(&m.NamePattern), datacenter.Filter(&m.DataCenterID),
			schema.Attr(&m.ClusterID, "cluster_id", "Only templates that this cluster can use.", schema.UUID))
	}),
	Read: func(ctx context.Context, e engine, config plural) (plural, error) {
		places, err := datacenter.ReadPlaces(ctx, e.DataCenters)
		if err != nil {
			return config, err
		}
		all, err := e.Templates.List(ctx)
		wanted := lookup.Where(all, func(t compute.Template) bool {
			return lookup.MatchesPattern(config.NamePattern, client.Value(t.Name)) &&
				(t.Cluster == nil || places.Pass(config.DataCenterID, config.ClusterID, places.OfCluster[t.Cluster.ID]))
		})
		return plural{Found: lookup.FoundOf(wanted, func(t compute.Template) facts { return factsOf(t, places) },
			func(a, b facts) int { return cmp.Compare(a.VersionNumber.Get(), b.VersionNumber.Get()) })}, err
	},
}
