package inventory

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func dataCenterAttribute(field *schema.String) *schema.Attribute {
	return schema.Attr(field, "datacenter_id", "The data center. Narrows the lookup if set.", schema.Inherited, schema.UUID)
}

// places names where objects are, for the candidates of a lookup.
type places struct {
	dataCenters  []client.DataCenter
	dataCenterOf map[string]string
}

func readPlaces(ctx context.Context, engine *resources.Engine) (p places, err error) {
	if p.dataCenters, err = engine.DataCenters(ctx); err == nil {
		p.dataCenterOf, err = engine.DataCenterOfClusters(ctx)
	}
	return p, err
}

func (p places) in(dataCenterID string) string {
	if i := slices.IndexFunc(p.dataCenters, func(dc client.DataCenter) bool { return dc.ID == dataCenterID }); i >= 0 {
		return "in data center " + p.dataCenters[i].Name + " (" + dataCenterID + ")"
	}
	return ""
}

// passes narrows by a data center, and by that of a cluster.
func (p places) passes(dataCenter, cluster schema.String, dataCenterID string) bool {
	return resources.Passes(dataCenter, dataCenterID) && (!cluster.IsKnown() || p.dataCenterOf[cluster.Get()] == dataCenterID)
}

// where returns a copy of objects, which the client shares, with only the wanted ones.
func where[T any](objects []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(objects), func(object T) bool { return !wanted(object) })
}
