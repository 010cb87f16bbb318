package compute

import (
	"context"
	"net/url"

	"terraform-provider-zvirt/client"
)

// Machine is a VM or a template, with what it has of others' objects. The API has no list of a profile's or an ISO's users.
type Machine struct {
	ID      string                    `xml:"id,attr"`
	Name    string                    `xml:"name"`
	Status  VMStatus                  `xml:"status"`
	Cluster client.Ref                `xml:"cluster"`
	NICs    *client.Collection[NIC]   `xml:"nics"`
	CDROMs  *client.Collection[CDROM] `xml:"cdroms"`

	isTemplate bool
}

// Noun is "VM" or "template".
func (m Machine) Noun() string {
	if m.isTemplate {
		return "template"
	}
	return "VM"
}

// IsTemplate tells a template from a VM.
func (m Machine) IsTemplate() bool { return m.isTemplate }

// Machines is the part of the client that reads VMs and templates as one.
type Machines struct{ *client.Client }

// WithNICs lists them all with their NICs.
func (c Machines) WithNICs(ctx context.Context) ([]Machine, error) {
	return c.list(ctx, "nics", func(vm *Machine) (err error) {
		vm.NICs, err = client.Get[client.Collection[NIC]](ctx, c, client.Path("vms", vm.ID, "nics"), nil)
		return err
	})
}

// WithCDs lists them all with their stored CDs.
func (c Machines) WithCDs(ctx context.Context) ([]Machine, error) {
	return c.list(ctx, "cdroms", func(vm *Machine) (err error) {
		vm.CDROMs, err = client.Get[client.Collection[CDROM]](ctx, c, client.Path("vms", vm.ID, "cdroms"), nil)
		return err
	})
}

// list completes the VMs one by one if the engine cannot follow the link, as for a limited user. Templates are then left out.
func (c Machines) list(ctx context.Context, link string, complete func(vm *Machine) error) ([]Machine, error) {
	followed := url.Values{"follow": {link}}
	vms, err := client.List[Machine](ctx, c, "/vms", followed)
	if client.IsServerError(err) {
		vms, err = client.List[Machine](ctx, c, "/vms", nil)
		for i := 0; i < len(vms) && err == nil; i++ {
			err = client.UnlessGone(complete(&vms[i]))
		}
	}
	if err != nil {
		return nil, err
	}
	templates, err := client.List[Machine](ctx, c, "/templates", followed)
	if client.IsServerError(err) {
		err = nil
	}
	for i := range templates {
		templates[i].isTemplate = true
	}
	return append(vms, templates...), err
}
