package datacenter

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

// Scope declares the datacenter_id of a data source that finds one object.
func Scope(field *schema.String) *schema.Attribute {
	const doc = "The data center. Narrows the lookup if set."
	return schema.Attr(field, "datacenter_id", doc, schema.Inherited, schema.UUID)
}

// Filter declares the datacenter_id of a data source that lists objects.
func Filter(field *schema.String) *schema.Attribute {
	return schema.Attr(field, "datacenter_id", "Only those of this data center.", schema.UUID)
}

// Places tells where objects are, for the candidates of a lookup.
type Places struct {
	// OfCluster maps the id of each cluster to that of its data center.
	OfCluster   map[string]string
	dataCenters []site.DataCenter
}

// ReadPlaces reads all data centers and clusters.
func ReadPlaces(ctx context.Context, dataCenters site.DataCenters) (p Places, err error) {
	if p.dataCenters, err = dataCenters.List(ctx); err == nil {
		p.OfCluster, err = site.Clusters(dataCenters).DataCenterOf(ctx)
	}
	return p, err
}

// In words a data center for a lookup.Candidate.
func (p Places) In(id string) string {
	if i := slices.IndexFunc(p.dataCenters, func(dc site.DataCenter) bool { return dc.ID == id }); i >= 0 {
		return "in data center " + p.dataCenters[i].Name + " (" + id + ")"
	}
	return ""
}

// Pass narrows by a data center, and by that of a cluster.
func (p Places) Pass(dataCenter, cluster schema.String, id string) bool {
	return lookup.Passes(dataCenter, id) && (!cluster.IsKnown() || p.OfCluster[cluster.Get()] == id)
}
