package vm

import (
	"context"
	"encoding/json"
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

var moves = map[string]func([]byte) (Model, error){"ovirt_vm": fromOVirt}

// fromOVirt keeps the ids and the choices made at creation. The refresh reads the
// rest, which the oVirt provider may never have applied, or has in other units.
func fromOVirt(raw []byte) (Model, error) {
	var old struct {
		HostName string `json:"initialization_hostname"`
		Script   string `json:"initialization_custom_script"`
		NICs     []struct {
			Name string `json:"name"`
		} `json:"initialization_nic"`
	}
	_ = json.Unmarshal(raw, &old) // a field of another type is left out
	m := declared.Pick(declared.Decode(raw), "id", "name", "cluster_id", "template_id", "clone")
	if !m.Clone.Get() {
		m.Clone = schema.Bool{} // false also stands for unset, as after an import
	}
	if old.HostName != "" || old.Script != "" || len(old.NICs) > 0 {
		nics := make([]GuestNIC, len(old.NICs))
		for i, nic := range old.NICs {
			nics[i].Name = schema.Known(nic.Name)
		}
		m.Initialization = schema.Known(Initialization{NICs: schema.SetOf(nics)})
	}
	return m, nil
}
