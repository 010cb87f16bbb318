package vm

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

func candidate(vm client.VM) resources.Candidate {
	return resources.Candidate{ID: vm.ID, Name: client.Value(vm.Name), Where: "in cluster " + vm.Cluster.RefID()}
}

// importVM starts from the template that the engine shows. For a full clone that is Blank, so the
// source that the refresh finds counts as drift, and a manifest that names either replaces nothing.
func importVM(ctx context.Context, engine *resources.Engine, id string) (m Model, err error) {
	m.ID, err = resources.ResolveID("VM", id, func() ([]resources.Candidate, error) {
		vms, err := engine.VMsNamed(ctx, id)
		return resources.Candidates(vms, candidate), err
	})
	if err != nil {
		return m, err
	}
	vm, err := engine.VM(ctx, m.ID.Get(), client.VMParts{})
	if err == nil {
		m.TemplateID = schema.NonZero(vm.Template.RefID())
	}
	return m, ignoreNotFound(err)
}

func conflict(ctx context.Context, engine *resources.Engine, planned Model) (string, error) {
	vms, err := engine.VMsNamed(ctx, planned.Name.Get())
	if err == nil {
		vms, err = inDataCenterOf(ctx, engine, planned.ClusterID.Get(), vms)
	}
	if err != nil || len(vms) == 0 {
		return "", err
	}
	return vms[0].ID, nil
}

// inDataCenterOf keeps the VMs that share a cluster's data center, within which names are unique.
func inDataCenterOf(ctx context.Context, engine *resources.Engine, clusterID string, vms []client.VM) ([]client.VM, error) {
	if len(vms) == 0 {
		return nil, nil
	}
	dataCenterOf, err := engine.DataCenterOfClusters(ctx)
	return slices.DeleteFunc(vms, func(vm client.VM) bool { return dataCenterOf[vm.Cluster.RefID()] != dataCenterOf[clusterID] }), err
}
