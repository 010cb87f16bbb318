package template

import (
	"cmp"
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// lockName serialises work on the versions of a template, among which the base can change.
func lockName(ctx context.Context, engine *resources.Engine, name schema.String) (unlock func(), err error) {
	return engine.Locks.Lock(ctx, "template:"+name.Get())
}

// inDataCenterOf returns the templates that a cluster can use, the oldest version first.
func inDataCenterOf(ctx context.Context, engine *resources.Engine, clusterID string, templates []client.Template) ([]client.Template, error) {
	dataCenterOf, err := engine.DataCenterOfClusters(ctx)
	kept := slices.DeleteFunc(slices.Clone(templates), func(t client.Template) bool {
		return t.Cluster != nil && dataCenterOf[t.Cluster.ID] != dataCenterOf[clusterID]
	})
	slices.SortFunc(kept, func(a, b client.Template) int {
		return cmp.Compare(client.Value(a.VersionNumber), client.Value(b.VersionNumber))
	})
	return kept, err
}

// otherVersions lists the versions of an existing template besides itself, the oldest first.
func otherVersions(ctx context.Context, engine *resources.Engine, m Model) ([]client.Template, error) {
	named, err := engine.TemplatesNamed(ctx, m.Name.Get())
	if err != nil {
		return nil, err
	}
	return inDataCenterOf(ctx, engine, m.ClusterID.Get(), slices.DeleteFunc(named, func(t client.Template) bool { return t.ID == m.ID.Get() }))
}

// conflict finds the version that has the planned version_name or, without one, the base that has the name.
func conflict(ctx context.Context, engine *resources.Engine, planned Model) (string, error) {
	named, err := engine.TemplatesNamed(ctx, planned.Name.Get())
	if err != nil || len(named) == 0 || !planned.VMID.IsKnown() {
		return "", err
	}
	vm, err := sourceVM(ctx, engine, planned)
	if err != nil {
		return "", err
	}
	versions, err := inDataCenterOf(ctx, engine, vm.Cluster.RefID(), named)
	for _, t := range versions {
		if resources.Passes(planned.VersionName, client.Value(t.VersionName)) {
			return t.ID, err
		}
	}
	return "", err
}

func sourceVM(ctx context.Context, engine *resources.Engine, m Model) (*client.VM, error) {
	vm, err := engine.VM(ctx, m.VMID.Get(), client.VMParts{})
	return vm, blameVM(m, err)
}

func blameVM(m Model, err error) error {
	return resources.Blame(schema.At("vm_id"), resources.While("reading VM "+m.VMID.Get(), err))
}
