package vm

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

func candidate(vm compute.VM) lookup.Candidate {
	return lookup.Candidate{ID: vm.ID, Name: client.Value(vm.Name), Where: "in cluster " + vm.Cluster.RefID()}
}

// importVM starts from the template that the engine shows. For a full clone that is Blank, so the
// source that the refresh finds counts as drift, and a manifest that names either replaces nothing.
func importVM(ctx context.Context, e engine, id string) (m Model, err error) {
	m.ID, err = lookup.ResolveID("VM", id, candidate, func() ([]compute.VM, error) { return e.VMs.Named(ctx, id) })
	if err != nil {
		return m, err
	}
	vm, err := e.VMs.Get(ctx, m.ID.Get(), compute.VMParts{})
	if err == nil {
		m.TemplateID = schema.NonZero(vm.Template.RefID())
	}
	return m, client.UnlessGone(err)
}

func conflict(ctx context.Context, e engine, planned Model) (string, error) {
	vms, err := e.VMs.Named(ctx, planned.Name.Get())
	if err == nil {
		vms, err = inDataCenterOf(ctx, e, planned.ClusterID.Get(), vms)
	}
	if err != nil || len(vms) == 0 {
		return "", err
	}
	return vms[0].ID, nil
}

// inDataCenterOf keeps the VMs that share a cluster's data center, within which names are unique.
func inDataCenterOf(ctx context.Context, e engine, clusterID string, vms []compute.VM) ([]compute.VM, error) {
	if len(vms) == 0 {
		return nil, nil
	}
	dataCenterOf, err := e.Clusters.DataCenterOf(ctx)
	return slices.DeleteFunc(vms, func(vm compute.VM) bool { return dataCenterOf[vm.Cluster.RefID()] != dataCenterOf[clusterID] }), err
}
