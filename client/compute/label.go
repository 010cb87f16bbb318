package compute

import (
	"context"
	"encoding/xml"
	"slices"

	"terraform-provider-zvirt/client"
)

// Label is an affinity label. It marks VMs and hosts, which an affinity group can then take in all at once.
type Label struct {
	XMLName xml.Name `xml:"affinity_label"`
	ID      string   `xml:"id,attr,omitempty"`
	Name    *string  `xml:"name"`
}

// LabelRefs is a whole set of labels.
type LabelRefs struct {
	Items []client.Ref `xml:"affinity_label"`
}

// Bearer is a kind of object that takes labels, by the name of its element.
type Bearer string

// The bearers.
const (
	OnVM   Bearer = "vm"
	OnHost Bearer = "host"
)

// Labels is the part of the client for affinity labels.
type Labels struct{ *client.Client }

// List lists the labels.
func (c Labels) List(ctx context.Context) ([]Label, error) {
	return client.List[Label](ctx, c, "/affinitylabels", nil)
}

// Get reads a label.
func (c Labels) Get(ctx context.Context, id string) (*Label, error) {
	return client.Get[Label](ctx, c, client.Path("affinitylabels", id), nil)
}

// Named reads a label by its exact name.
func (c Labels) Named(ctx context.Context, name string) (*Label, error) {
	labels, err := c.List(ctx)
	return client.First(labels, err, func(label Label) bool { return client.Value(label.Name) == name })
}

// Create makes a label that nothing has.
func (c Labels) Create(ctx context.Context, name string) (*Label, error) {
	find := func(ctx context.Context) (*Label, error) { return c.Named(ctx, name) }
	return client.Create(ctx, c, "/affinitylabels", nil, &Label{Name: &name}, find)
}

// lock is for each write, since the engine rewrites the whole label with the bearers that it has just read.
func (c Labels) lock(ctx context.Context, id string) (unlock func(), err error) {
	return client.Lock[Label](ctx, c, id)
}

// Rename renames a label.
func (c Labels) Rename(ctx context.Context, id, name string) error {
	unlock, err := c.lock(ctx, id)
	if err != nil {
		return err
	}
	defer unlock()
	return client.Update(ctx, c, client.Path("affinitylabels", id), nil, &Label{Name: &name})
}

// Delete deletes a label that no VM or host has. The engine takes it out of affinity groups without a word.
func (c Labels) Delete(ctx context.Context, id string) error {
	if err := client.Remove(ctx, c, client.Path("affinitylabels", id)); !client.Says(err, "Affinity label does not exist") {
		return err
	}
	return nil
}

// OfVM lists a VM's labels.
func (c Labels) OfVM(ctx context.Context, vmID string) ([]client.Ref, error) {
	return client.List[client.Ref](ctx, c, client.Path("vms", vmID, "affinitylabels"), nil)
}

func bearersPath(b Bearer, labelID string) string {
	if b == OnVM {
		return client.Path("affinitylabels", labelID, "vms")
	}
	return client.Path("affinitylabels", labelID, "hosts")
}

// Bearers lists the VMs or the hosts that have a label.
func (c Labels) Bearers(ctx context.Context, id string, kind Bearer) ([]client.Ref, error) {
	return client.List[client.Ref](ctx, c, bearersPath(kind, id), nil)
}

// Set puts a label on a VM or a host, or takes it off.
func (c Labels) Set(ctx context.Context, id string, kind Bearer, bearerID string, isOn bool) error {
	unlock, err := c.lock(ctx, id)
	if err != nil {
		return err
	}
	defer unlock()
	bearer := client.Ref{ID: bearerID}
	landed := func(ctx context.Context) (bool, error) {
		bearers, err := c.Bearers(ctx, id, kind)
		return slices.Contains(bearers, bearer) == isOn, err
	}
	if !isOn {
		return client.UnlessGone(client.Delete(ctx, c, bearersPath(kind, id)+client.Path(bearerID), nil, landed))
	}
	return client.Post(ctx, c, bearersPath(kind, id), struct {
		XMLName xml.Name
		client.Ref
	}{xml.Name{Local: string(kind)}, bearer}, landed)
}
