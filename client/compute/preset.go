package compute

import (
	"context"

	"terraform-provider-zvirt/client"
)

// InstanceType is a size that VMs can be tied to.
type InstanceType struct {
	ID string `xml:"id,attr"`
	Settings
}

// CPUProfile limits the CPU time of the VMs of one cluster that have it.
type CPUProfile struct {
	ID      string     `xml:"id,attr"`
	Name    string     `xml:"name"`
	Cluster client.Ref `xml:"cluster"`
}

// Presets is the part of the client for instance types and CPU profiles.
type Presets struct{ *client.Client }

// InstanceTypes lists the instance types. A VM takes an id that is not among them too.
func (c Presets) InstanceTypes(ctx context.Context) ([]InstanceType, error) {
	return client.ListCached[InstanceType](ctx, c, "/instancetypes")
}

// CPUProfiles lists those of a cluster.
func (c Presets) CPUProfiles(ctx context.Context, clusterID string) ([]CPUProfile, error) {
	return client.ListCached[CPUProfile](ctx, c, client.Path("clusters", clusterID, "cpuprofiles"))
}
