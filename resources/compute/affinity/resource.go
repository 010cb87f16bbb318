// Package affinity is zvirt_affinity_group. VMs join and leave groups in package vm.
package affinity

import (
	"errors"

	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

type engine struct {
	Clusters       site.Clusters
	Hosts          site.Hosts
	AffinityGroups compute.AffinityGroups
}

// Resource is zvirt_affinity_group.
var Resource = &lifecycle.Resource[model, engine]{
	Name: "zvirt_affinity_group", Noun: "affinity group", Schema: declared, Check: check,
	Read: read, Create: create, Update: update, Delete: remove,
	Import: importGroup, Conflict: conflict,
	Moves: map[string]func([]byte) (model, error){"ovirt_affinity_group": fromOVirt},
}

// fromOVirt leaves the settings to the refresh, since the oVirt provider never sends some of those in its state.
func fromOVirt(raw []byte) (model, error) {
	m := declared.Pick(declared.Decode(raw), attr.ID, attr.ClusterID, attr.Name)
	if !schema.IsUUID(m.ClusterID.Get()) {
		return m, errors.New("its state lacks cluster_id")
	}
	return m, nil
}
