// Package wired finds the VMs and templates on a vNIC profile or its network, and tells a plan what they make of a change.
package wired

import (
	"context"
	"slices"

	"terraform-provider-zvirt/client"
	"terraform-provider-zvirt/client/compute"
	"terraform-provider-zvirt/client/network"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/resources/recycle"
)

// Replaced holds the profiles of the logical networks that this run has planned to replace.
var Replaced lifecycle.Facts[string, bool]

// Machines is the parts of the client that find the users of profiles.
type Machines struct {
	*lifecycle.Run
	All      compute.Machines
	VMs      compute.VMs
	NICs     compute.NICs
	Profiles network.VNICProfiles
}

// On returns the VMs and templates that have a NIC on one of some profiles, but for those in the recycle bin.
func (c Machines) On(ctx context.Context, profileIDs ...string) (users []lifecycle.User, err error) {
	machines, err := c.All.WithNICs(ctx)
	for _, machine := range machines {
		for _, nic := range machine.NICs.All() {
			if id := nic.Profile.RefID(); slices.Contains(profileIDs, id) && !recycle.Holds(machine.Name) {
				users = append(users, lifecycle.UserCalled(machine.Noun(), machine.Name, machine.ID, id))
			}
		}
	}
	return users, err
}

// FreeFromBin takes profiles off the NICs of recycled VMs, which no manifest can edit. A restore gives them the manifest's.
func (c Machines) FreeFromBin(ctx context.Context, profileIDs ...string) error {
	bin, err := c.VMs.Containing(ctx, recycle.Mark)
	for _, vm := range bin {
		if err != nil || !recycle.Holds(client.Value(vm.Name)) {
			continue
		}
		var nics []compute.NIC
		nics, err = c.NICs.List(ctx, vm.ID)
		for _, nic := range nics {
			if err == nil && slices.Contains(profileIDs, nic.Profile.RefID()) {
				err = c.NICs.Update(ctx, vm.ID, nic.ID, compute.NIC{Profile: &client.Ref{}})
			}
		}
	}
	return lifecycle.While("taking it from the VMs in the recycle bin", err)
}

// OnNetwork is On for all profiles of a network.
func (c Machines) OnNetwork(ctx context.Context, id string) ([]lifecycle.User, error) {
	profiles, err := c.profilesOf(ctx, id)
	if len(profiles) == 0 {
		return nil, err
	}
	return c.On(ctx, profiles...)
}

// FreeNetworkFromBin is FreeFromBin for all profiles of a network.
func (c Machines) FreeNetworkFromBin(ctx context.Context, id string) error {
	profiles, err := c.profilesOf(ctx, id)
	if len(profiles) == 0 {
		return err
	}
	return c.FreeFromBin(ctx, profiles...)
}

// NoteReplaced adds the profiles of a network to Replaced.
func (c Machines) NoteReplaced(ctx context.Context, run *lifecycle.Run, id string) error {
	profiles, err := c.profilesOf(ctx, id)
	for _, profile := range profiles {
		Replaced.Add(run, profile, true)
	}
	return err
}

func (c Machines) profilesOf(ctx context.Context, networkID string) (ids []string, err error) {
	all, err := c.Profiles.OfNetwork(ctx, networkID)
	for _, profile := range all {
		ids = append(ids, profile.ID)
	}
	return ids, client.UnlessGone(err)
}
