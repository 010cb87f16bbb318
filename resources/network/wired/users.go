package wired

import (
	"context"
	"fmt"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

// Users are VMs and templates, each with only its NICs on some profiles.
type Users []compute.Machine

// OfProfiles finds the users of some profiles, also those in the recycle bin.
func (c Machines) OfProfiles(ctx context.Context, ids ...string) (users Users, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	machines, err := c.All.WithNICs(ctx)
	for _, machine := range machines {
		nics := slices.DeleteFunc(machine.NICs.All(), func(nic compute.NIC) bool { return !slices.Contains(ids, nic.Profile.RefID()) })
		if len(nics) > 0 {
			machine.NICs.Items = nics
			users = append(users, machine)
		}
	}
	return users, err
}

// Where keeps the wanted users.
func (u Users) Where(wanted func(compute.Machine) bool) Users {
	return slices.DeleteFunc(slices.Clone(u), func(user compute.Machine) bool { return !wanted(user) })
}

// VMs leaves the templates out.
func (u Users) VMs() Users {
	return u.Where(func(user compute.Machine) bool { return !user.IsTemplate() })
}

// IDs returns the users' ids.
func (u Users) IDs() (ids []string) {
	for _, user := range u {
		ids = append(ids, user.ID)
	}
	return ids
}

// String names the users, as in `VM "db" and template "base"`.
func (u Users) String() string {
	var names []string
	for _, user := range u {
		names = append(names, fmt.Sprintf("%s %q", user.Noun(), user.Name))
	}
	slices.Sort(names)
	return lifecycle.Few(names)
}

// WarnOfRunning names the VMs whose NICs a change of some attributes does not reach. what names the object that changes.
func (u Users) WarnOfRunning(d *schema.Diagnostics, what string, changed schema.Fields) {
	running := u.VMs().Where(func(vm compute.Machine) bool {
		return !vm.Status.IsOff() && vm.Status != compute.VMSuspended &&
			slices.ContainsFunc(vm.NICs.All(), func(nic compute.NIC) bool { return client.Value(nic.Plugged) })
	})
	if len(running) > 0 && len(changed) > 0 {
		d.Warnf(changed[0], "Running VMs keep the old setting", "The engine does not pass the new %s of %s on to running NICs. "+
			"Those of %s keep the old one, and show synced = false, until the VM is stopped and started, or the NIC is "+
			"unplugged and plugged in again. A reboot from within the guest is not enough.", changed, what, running)
	}
}
