package compute_test

import (
	"testing"
	"time"

	"terraform-provider-zvirt/simulator/engine"
	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestAgentsReport(t *testing.T) {
	r := NewRig(t)
	static := XML("initialization/nic_configurations/nic_configuration",
		XML("name", "eth0"), XML("on_boot", true), XML("boot_protocol", "static"), XML("ip/address", "192.0.2.7"))
	vm := r.RunningVM("a", static)
	r.Equal(r.Get(vm+"/nics").Has("nic/reported_devices"), false)
	r.Shows(r.Get(vm+"/nics?follow=reporteddevices"), "nic/reported_devices/reported_device/ips/ip/address",
		"192.0.2.7")
	for _, silent := range []engine.Guest{{NoAgent: true}, {AgentDelay: time.Hour}} {
		r.SetGuest("a", silent)
		r.Equal(len(r.Get(vm+"/reporteddevices").Children), 0)
	}
	r.SetGuest("a", engine.Guest{Reports: []engine.Report{
		{Addresses: map[string][]string{"docker0": {"172.17.0.1"}, "nic1": {"fe80::1"}}},
		{After: time.Hour, Addresses: map[string][]string{"nic1": {"192.0.2.8"}}},
	}})
	nic := r.VMAt(vm).NICs[0]
	r.Equal(nic.Addresses, []string{"fe80::1"})
	r.Shows(r.Get(vm+"/nics/"+nic.ID+"/reporteddevices"), "reported_device/name", "docker0")
}
