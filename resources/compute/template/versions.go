package template

import (
	"cmp"
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/lookup"
	"terraform-provider-zvirt/schema"
)

// versions are all the templates of one name.
type versions []compute.Template

// lockName serialises work on the versions of a template, among which the base can change.
func lockName(ctx context.Context, e engine, name schema.String) (unlock func(), err error) {
	return client.Lock[versions](ctx, e, name.Get())
}

// inDataCenterOf returns the templates that a cluster can use, the oldest version first.
func inDataCenterOf(ctx context.Context, e engine, clusterID string, templates []compute.Template) ([]compute.Template, error) {
	dataCenterOf, err := e.Clusters.DataCenterOf(ctx)
	kept := slices.DeleteFunc(slices.Clone(templates), func(t compute.Template) bool {
		return t.Cluster != nil && dataCenterOf[t.Cluster.ID] != dataCenterOf[clusterID]
	})
	slices.SortFunc(kept, func(a, b compute.Template) int {
		return cmp.Compare(client.Value(a.VersionNumber), client.Value(b.VersionNumber))
	})
	return kept, err
}

// otherVersions lists the versions of an existing template besides itself, the oldest first.
func otherVersions(ctx context.Context, e engine, m model) ([]compute.Template, error) {
	named, err := e.Templates.Named(ctx, m.Name.Get())
	if err != nil {
		return nil, err
	}
	return inDataCenterOf(ctx, e, m.ClusterID.Get(), slices.DeleteFunc(named, func(t compute.Template) bool { return t.ID == m.ID.Get() }))
}

// conflict finds the version that has the planned version_name or, without one, the base that has the name.
func conflict(ctx context.Context, e engine, planned model) (string, error) {
	named, err := e.Templates.Named(ctx, planned.Name.Get())
	if err != nil || len(named) == 0 || !planned.VMID.IsKnown() {
		return "", err
	}
	vm, err := sourceVM(ctx, e, planned)
	if err != nil {
		return "", err
	}
	versions, err := inDataCenterOf(ctx, e, vm.Cluster.RefID(), named)
	for _, t := range versions {
		if lookup.Passes(planned.VersionName, client.Value(t.VersionName)) {
			return t.ID, err
		}
	}
	return "", err
}

func sourceVM(ctx context.Context, e engine, m model) (*compute.VM, error) {
	vm, err := e.VMs.Get(ctx, m.VMID.Get(), compute.VMParts{})
	return vm, blameVM(m, err)
}

func blameVM(m model, err error) error {
	return lifecycle.Blame(attr.VMID, lifecycle.While("reading VM "+m.VMID.Get(), err))
}
