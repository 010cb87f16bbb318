package engine_test

import (
	"testing"
	"time"

	"terraform-provider-zvirt/simulator/engine"
)

func TestInvalidSettingsAreRefusedAndStoreNothing(t *testing.T) {
	r := newRig(t)
	r.stopped("taken", "")
	vm := r.running("a", "")
	before := r.State()
	for _, c := range []struct {
		status       int
		text, change string
	}{
		{409, "name is already in use", xml("name", "taken")},
		{400, "description contains special characters", xml("description", "№1")},
		{400, "Invalid time zone", xml("os/type", "windows_2022")},
		{400, "platform limit", xml("memory_policy/max", 20000*gib)},
		{409, "threads per cpu exceeded", xml("cpu/topology/threads", 9)},
		{409, "cannot be less then 1", xml("cpu/topology/sockets", 0)},
		{400, "between 0 and 100", xml("high_availability/priority", 101)},
		{400, "IO Threads", xml("io/threads", 128)},
		{409, "must be the same as the selected VM cluster", pinnedTo(ids.SecondaryHost)},
		{400, "Storage Domain doesn't exist", haOn + lease(absent)},
		{400, "TPM device is not supported", xml("tpm_enabled", true)},
		{409, "Cannot disable VirtIO-SCSI", xml("virtio_scsi/enabled", false)},
		{400, "The keys are: nope", xml("custom_properties/custom_property", xml("name", "nope"), xml("value", 1))},
		{400, "Invalid value", xml("type", "laptop")},
		{400, "unexpected element max_memory", xml("max_memory", gib)},
		{400, "syntactically incorrect", xml("comment", "a && b")},
		{400, "Invalid UUID", ref("quota", "1")},
	} {
		r.refused(c.status, c.text, "PUT "+vm+"?next_run=true", xml("vm", c.change))
	}
	r.refused(400, "Vm [template.id|name] required for add", "POST /vms", xml("vm", xml("name", "b"), ref("cluster", ids.Cluster)))
	r.refused(404, "Entity not found: GetVmTemplate", "POST /vms", vmBody("b", absent, ""))
	r.equal(r.send("DELETE "+vm+"?async=true", "").Status, 202)
	r.equal(r.State(), before)
}

func TestGuestsFailToBoot(t *testing.T) {
	for name, c := range map[string]struct {
		guest engine.Guest
		want  []string
	}{
		"always": {engine.Guest{FailsToBoot: true}, []string{"down", "down"}},
		"once":   {engine.Guest{FailedBoots: 1}, []string{"down", "up"}},
		"if":     {engine.Guest{FailsToBootIf: func(s engine.Settings) bool { return s.Cores == 2 }}, []string{"down", "up"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.SetGuest("a", c.guest)
			vm := r.running("a", twoCores)
			first := r.vm(vm).Status
			r.do("PUT "+vm, xml("vm/cpu/topology/cores", 1))
			r.do("POST "+vm+"/start", action)
			r.equal([]string{first, r.vm(vm).Status}, c.want)
			r.logged(54)
		})
	}
}

func TestAgentsReport(t *testing.T) {
	r := newRig(t)
	static := xml("initialization/nic_configurations/nic_configuration", xml("name", "eth0"), xml("on_boot", true), xml("boot_protocol", "static"), xml("ip/address", "192.0.2.7"))
	vm := r.running("a", static)
	r.equal(r.get(vm+"/nics").Has("nic/reported_devices"), false)
	r.shows(r.get(vm+"/nics?follow=reporteddevices"), "nic/reported_devices/reported_device/ips/ip/address",
		"192.0.2.7")
	for _, silent := range []engine.Guest{{NoAgent: true}, {AgentDelay: time.Hour}} {
		r.SetGuest("a", silent)
		r.equal(len(r.get(vm+"/reporteddevices").Children), 0)
	}
	r.SetGuest("a", engine.Guest{Reports: []engine.Report{
		{Addresses: map[string][]string{"docker0": {"172.17.0.1"}, "nic1": {"fe80::1"}}},
		{After: time.Hour, Addresses: map[string][]string{"nic1": {"192.0.2.8"}}},
	}})
	nic := r.vm(vm).NICs[0]
	r.equal(nic.Addresses, []string{"fe80::1"})
	r.shows(r.get(vm+"/nics/"+nic.ID+"/reporteddevices"), "reported_device/name", "docker0")
}

func TestTheStoredAndTheCurrentCDAreSeparate(t *testing.T) {
	r := newRig(t)
	iso := r.create("/disks", diskBody(ids.Data, "raw", mib, xml("content_type", "iso")))
	vm := r.running("a", "")
	drive, insert := vm+"/cdroms/"+ids.Blank, xml("cdrom", ref("file", iso))
	r.do("PUT "+drive, insert)
	r.shows(r.get(drive), "file/@id", idOf(iso))
	r.shows(r.get(drive+"?current=true"), "file/@id", "")
	r.shows(r.do("PUT "+drive+"?current=true", insert), "file/@id", idOf(iso))
	r.refused(400, "Invalid ISO image path", "PUT "+drive, xml("cdrom", ref("file", ids.LinuxDisk)))
	r.refused(409, "attached as CDROM", "DELETE "+iso, "")
	r.refused(409, "not supported for ISO disks", "PUT "+iso, xml("disk/alias", "x"))
	r.do("POST "+vm+"/stop", action)
	r.refused(409, "because the VM is in Down status", "PUT "+drive+"?current=true", insert)
}

func TestSchedulingHonoursAffinity(t *testing.T) {
	r := newRig(t)
	group := r.create("/clusters/"+ids.Cluster+"/affinitygroups", xml("affinity_group", xml("name", "apart"), xml("vms_rule", xml("positive", false), xml("enforcing", true))))
	a, b, c := r.stopped("a", ""), r.stopped("b", ""), r.stopped("c", "")
	for _, vm := range []string{a, b, c} {
		r.do("POST "+group+"/vms", ref("vm", vm))
	}
	r.do("POST "+a+"/start", action)
	r.do("POST "+b+"/start", action)
	r.refused(409, "VmAffinityGroups", "POST "+c+"/start", action)
	r.refused(409, "VmAffinityGroups", "POST "+a+"/migrate", action)
	r.refused(400, "no hosts to use", "POST "+a+"/migrate", xml("action", ref("host", ids.Host1)))
	r.do("DELETE "+group+b, "")
	r.failing().do("POST "+a+"/migrate", action)
	r.shows(r.get(a), "status", "up", "host/@id", ids.Host1)
	r.do("POST "+a+"/migrate", action)
	r.shows(r.get(a), "status", "up", "host/@id", ids.Host2)
}

func TestSuspendDoesNotApplyTheNextRun(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", "")
	r.do("PUT "+vm, xml("vm", twoCores))
	r.do("POST "+vm+"/suspend", action)
	r.refused(409, "its state is not down", "DELETE "+vm, "")
	r.do("POST "+vm+"/start", action)
	r.shows(r.get(vm), "status", "up", "cpu/topology/cores", 1, "next_run_configuration_exists", true)
}

func TestRestoringASnapshotDropsNewerOnes(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", "")
	older := r.create(vm+"/snapshots", xml("snapshot/description", "older"))
	r.shows(r.get(older), "persist_memorystate", true, "snapshot_status", "ok")
	r.refused(409, "not down", "POST "+older+"/restore", action)
	r.do("POST "+vm+"/stop", action)
	r.do("PUT "+vm, xml("vm", twoCores))
	r.create(vm+"/snapshots", xml("snapshot/description", "newer"))
	r.do("POST "+older+"/restore", action)
	r.equal([]any{r.vm(vm).Snapshots, r.vm(vm).Cores}, []any{[]string{"older"}, int64(1)})
}

func TestStateShowsHiddenChangesAndOnlyWhereTheyAre(t *testing.T) {
	r := newRig(t)
	fleet := r.SeedFleet(2)
	vm := "/vms/" + fleet[0].ID
	r.equal([]any{fleet[1].Status, len(fleet[1].NICs[0].Addresses), len(fleet[1].Attachments)}, []any{"up", 2, 2})
	r.do("PUT "+vm, xml("vm", twoCores))
	before := r.State()
	r.do("PUT "+vm+"?next_run=true", xml("vm/console/enabled", true))
	var changed []string
	for path, text := range r.State() {
		if text != before[path] {
			changed = append(changed, path)
		}
	}
	r.equal(changed, []string{vm})
}
