package site

import (
	"context"
	"encoding/xml"

	"terraform-provider-zvirt/client"
)

// ClusterSettings is what can be set on a cluster.
type ClusterSettings struct {
	XMLName     xml.Name    `xml:"cluster"`
	ID          string      `xml:"id,attr,omitempty"`
	Name        *string     `xml:"name"`
	Description *string     `xml:"description"`
	Comment     *string     `xml:"comment"`
	DataCenter  *client.Ref `xml:"data_center"`
	CPU         *CPU        `xml:"cpu"`
	Version     *Version    `xml:"version"`
	BIOSType    *string     `xml:"bios_type"`
	SwitchType  *string     `xml:"switch_type"`
	// The engine ignores a MACPool or a SchedulingPolicy that is given by name.
	MACPool          *client.Ref `xml:"mac_pool"`
	SchedulingPolicy *client.Ref `xml:"scheduling_policy"`
	Ballooning       *bool       `xml:"ballooning_enabled"`
	KSM              *Switch     `xml:"ksm"`
	Migration        *Migration  `xml:"migration"`
	// What a request leaves out of Memory or Fencing is reset.
	Memory  *MemoryPolicy  `xml:"memory_policy"`
	Fencing *FencingPolicy `xml:"fencing_policy"`
}

// CPU is the oldest family of processors that a cluster's hosts may have. It is "" until a first host is up.
type CPU struct {
	Type string `xml:"type"`
}

// Switch is a feature that is on or off.
type Switch struct {
	Enabled bool `xml:"enabled"`
}

// Migration is how a cluster's VMs migrate.
type Migration struct {
	Policy    *client.Ref `xml:"policy"`
	Bandwidth *Bandwidth  `xml:"bandwidth"`
}

// Bandwidth limits migrations. Mbps counts if Method is "custom".
type Bandwidth struct {
	Method string `xml:"assignment_method"`
	Mbps   int64  `xml:"custom_value,omitempty"`
}

// MemoryPolicy is how a cluster uses its hosts' memory.
type MemoryPolicy struct {
	OverCommit int64 `xml:"over_commit>percent"`
	HugePages  bool  `xml:"transparent_hugepages>enabled"`
}

// FencingPolicy is when the engine restarts a host that does not answer.
type FencingPolicy struct {
	Enabled               bool  `xml:"enabled"`
	SkipIfStorageActive   bool  `xml:"skip_if_sd_active>enabled"`
	SkipIfHostsLost       bool  `xml:"skip_if_connectivity_broken>enabled"`
	HostsLostPercent      int64 `xml:"skip_if_connectivity_broken>threshold"`
	SkipIfBricksUp        bool  `xml:"skip_if_gluster_bricks_up"`
	SkipIfQuorumWouldFail bool  `xml:"skip_if_gluster_quorum_not_met"`
}

// Named is an object of which only the name matters.
type Named struct {
	ID   string `xml:"id,attr,omitempty"`
	Name string `xml:"name,omitempty"`
}

// Settings reads a cluster afresh.
func (c Clusters) Settings(ctx context.Context, id string) (*ClusterSettings, error) {
	return client.Get[ClusterSettings](ctx, c, client.Path("clusters", id), nil)
}

// Named reads a cluster by its exact name.
func (c Clusters) Named(ctx context.Context, name string) (*ClusterSettings, error) {
	all, err := client.List[ClusterSettings](ctx, c, "/clusters", nil)
	return client.First(all, err, func(cluster ClusterSettings) bool { return client.Value(cluster.Name) == name })
}

// SchedulingPolicies lists the policies that a cluster can have.
func (c Clusters) SchedulingPolicies(ctx context.Context) ([]Named, error) {
	return client.ListCached[Named](ctx, c, "/schedulingpolicies")
}

// Create returns the id of a new cluster, which has the management network and a CPU profile.
func (c Clusters) Create(ctx context.Context, settings ClusterSettings) (string, error) {
	made, err := client.Create(ctx, c, "/clusters", nil, &settings, func(ctx context.Context) (*ClusterSettings, error) {
		return c.Named(ctx, client.Value(settings.Name))
	})
	return client.Value(made).ID, err
}

// Update changes a cluster. With a new level or CPU type, each of its running VMs waits for a restart.
func (c Clusters) Update(ctx context.Context, id string, change ClusterSettings) error {
	return client.Update(ctx, c, client.Path("clusters", id), nil, &change)
}

// Delete deletes a cluster, which the engine refuses while it has hosts or VMs.
func (c Clusters) Delete(ctx context.Context, id string) error {
	return client.Remove(ctx, c, client.Path("clusters", id))
}
