package action

import (
	"context"
	"fmt"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/sdn/port"
	"terraform-provider-zvirt/schema"
)

type migration struct {
	Target
	HostID schema.String
	Force  schema.Bool
}

// Migrate is the action zvirt_vm_migrate.
var Migrate = &lifecycle.Action[migration, engine]{
	Name: "zvirt_vm_migrate", Verb: "migrate", Doing: "Migrating", Noun: "VM",
	Schema: schema.Declare("Moves a running VM to another host of its cluster, and waits until it runs there.",
		func(m *migration) schema.Fields {
			return append(m.attributes(),
				schema.Attr(&m.HostID, "host_id",
					"The destination. A VM that is already there stays. The engine chooses if unset.", schema.UUID),
				schema.Attr(&m.Force, "force", "Also moves a VM whose `placement_policy_affinity` is `user_migratable`. False if unset."))
		}),
	Invoke: func(ctx context.Context, e engine, config migration, progress func(string)) error {
		return config.with(ctx, e, func(ctx context.Context, vm *compute.VM) error {
			name := client.Value(vm.Name)
			switch {
			case vm.Status != compute.VMUp && vm.Status != compute.VMPaused:
				return fmt.Errorf("it is %s, and only a running VM can migrate", vm.Status)
			case config.HostID.IsKnown() && config.HostID.Get() == vm.Host.RefID():
				progress("VM " + name + " already runs on " + hostName(ctx, e, vm))
				return nil
			}
			progress("Migrating VM " + name + " from " + hostName(ctx, e, vm))
			return port.Keep(ctx, e.Ports, vm.ID, progress, func(port.Kept) error {
				moved, err := e.VMs.Migrate(ctx, vm, config.HostID.Get(), config.Force.Get(), statusChanges(vm, progress))
				if err == nil {
					progress("VM " + name + " now runs on " + hostName(ctx, e, moved))
				}
				return err
			})
		})
	},
}

func hostName(ctx context.Context, e engine, vm *compute.VM) string {
	hosts, _ := e.Hosts.List(ctx) // they only word a message
	for _, host := range hosts {
		if host.ID == vm.Host.RefID() {
			return host.Name
		}
	}
	return "a host that this user cannot see"
}
