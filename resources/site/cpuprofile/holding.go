package cpuprofile

import (
	"context"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/site"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/site/qos"
)

func uses(m model) []lifecycle.Use {
	return []lifecycle.Use{{ID: m.QoSID, At: attr.QoSID, Of: qos.Resource}}
}

func users(ctx context.Context, e engine, m model) (users []lifecycle.User, err error) {
	vms, err := e.VMs.List(ctx)
	if err != nil {
		return nil, err
	}
	for _, vm := range vms {
		if vm.CPUProfile.RefID() == m.ID.Get() {
			users = append(users, lifecycle.UserCalled("VM", client.Value(vm.Name), vm.ID, ""))
		}
	}
	templates, err := e.Templates.List(ctx)
	for _, template := range templates {
		if template.CPUProfile.RefID() == m.ID.Get() {
			users = append(users, lifecycle.UserCalled("template", client.Value(template.Name), template.ID, ""))
		}
	}
	return users, err
}

func rename(ctx context.Context, e engine, m model, name string) error {
	return e.Profiles.Update(ctx, m.ID.Get(), site.CPUProfile{Name: &name})
}
