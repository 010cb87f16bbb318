package affinity

import (
	"errors"

	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// Resource is zvirt_affinity_group.
var Resource = &resources.Resource[model]{
	Name: "zvirt_affinity_group", Noun: "affinity group", Schema: declared, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importGroup, Conflict: conflict,
	Moves: map[string]func([]byte) (model, error){"ovirt_affinity_group": fromOVirt},
}

// fromOVirt leaves the settings to the refresh, since the oVirt provider never sends some of those in its state.
func fromOVirt(raw []byte) (model, error) {
	m := declared.Pick(declared.Decode(raw), "id", "cluster_id", "name")
	if !schema.IsUUID(m.ClusterID.Get()) {
		return m, errors.New("its state lacks cluster_id")
	}
	return m, nil
}
