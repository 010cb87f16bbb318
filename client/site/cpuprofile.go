package site

import (
	"context"
	"encoding/xml"

	"terraform-provider-zvirt/client"
)

// CPUProfile gives the VMs of a cluster the limit of a QoS.
type CPUProfile struct {
	XMLName     xml.Name    `xml:"cpu_profile"`
	ID          string      `xml:"id,attr,omitempty"`
	Name        *string     `xml:"name"`
	Description *string     `xml:"description"`
	Cluster     *client.Ref `xml:"cluster"`
	QoS         *client.Ref `xml:"qos"`
}

// CPUProfiles is the part of the client with which an administrator manages CPU profiles.
type CPUProfiles struct{ *client.Client }

// Get reads a profile.
func (c CPUProfiles) Get(ctx context.Context, id string) (*CPUProfile, error) {
	return client.Get[CPUProfile](ctx, c, client.Path("cpuprofiles", id), nil)
}

// List lists the profiles of every cluster.
func (c CPUProfiles) List(ctx context.Context) ([]CPUProfile, error) {
	return client.List[CPUProfile](ctx, c, "/cpuprofiles", nil)
}

// Named finds a cluster's profile.
func (c CPUProfiles) Named(ctx context.Context, clusterID, name string) (*CPUProfile, error) {
	profiles, err := c.List(ctx)
	return client.First(profiles, err, func(p CPUProfile) bool { return p.Cluster.RefID() == clusterID && client.Value(p.Name) == name })
}

// Create returns the id of a new profile. The engine does not look at the type of its QoS.
func (c CPUProfiles) Create(ctx context.Context, profile CPUProfile) (string, error) {
	made, err := client.Create(ctx, c, "/cpuprofiles", nil, &profile, func(ctx context.Context) (*CPUProfile, error) {
		return c.Named(ctx, profile.Cluster.RefID(), client.Value(profile.Name))
	})
	return client.Value(made).ID, err
}

// Update changes a profile. The engine ignores an empty QoS reference: see Lift.
func (c CPUProfiles) Update(ctx context.Context, id string, change CPUProfile) error {
	return client.Update(ctx, c, client.Path("cpuprofiles", id), nil, &change)
}

// Delete deletes a profile, but not its QoS.
func (c CPUProfiles) Delete(ctx context.Context, id string) error {
	return client.Remove(ctx, c, client.Path("cpuprofiles", id))
}

// LiftPrefix and a profile's id make the name of the QoS that Lift needs for a moment.
const LiftPrefix = "lifting-"

// Lift leaves a profile without a QoS. Only the deletion of its QoS does that, so it first gets one of its own, which limits nothing.
func (c CPUProfiles) Lift(ctx context.Context, dataCenterID, id string) error {
	qosID, err := QoSs(c).Set(ctx, dataCenterID, QoS{Name: new(LiftPrefix + id), Type: new(CPUQoS), CPULimit: new(int64(100))})
	if err != nil {
		return err
	}
	if err := c.Update(ctx, id, CPUProfile{QoS: &client.Ref{ID: qosID}}); err != nil {
		return err
	}
	return QoSs(c).Delete(ctx, dataCenterID, qosID, nil)
}

// AbandonLift deletes the QoS that a failed Lift has left, if there is one.
func (c CPUProfiles) AbandonLift(ctx context.Context, dataCenterID, id string) error {
	return QoSs(c).DeleteNamed(ctx, dataCenterID, CPUQoS, LiftPrefix+id)
}
