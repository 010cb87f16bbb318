package storage

import (
	"fmt"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator"
)

func diskProfileOf(name string, lines ...string) string {
	return tf.Resource("zvirt_disk_profile", name, append(lines, fmt.Sprintf("name = %q\nstorage_domain_id = local.data", name))...)
}

// diskProfileLimits returns the total and read operations, and the total throughput, that the engine holds.
func diskProfileLimits(w *harness.Workspace, address string) []string {
	profile := w.Sim.Do("GET", "/diskprofiles/"+w.ID(address)+"?follow=qos", "")
	if profile.Err() != nil {
		return nil // it has no QoS to follow
	}
	return []string{profile.Get("qos/max_iops"), profile.Get("qos/max_read_iops"), profile.Get("qos/max_throughput")}
}

func TestDiskProfileLimitsItsDisks(t *testing.T) {
	w := harness.New(t)
	const slow = "zvirt_disk_profile.slow"
	disk := tf.DataDisk("data", `disk_profile_id = zvirt_disk_profile.slow.id`)
	w.PlanFails(diskProfileOf("both", `iotune = { max_iops = 1, max_read_iops = 1 }`)+
		diskProfileOf("typo", `iotune = { iops = 1 }`)+diskProfileOf("unit", `iotune = { max_throughput = 100 }`)).
		Says("Contradictory limits", "Check the spelling", "in whole MiB")

	w.Apply(disk + diskProfileOf("slow", `iotune = { max_iops = 500, max_throughput = provider::zvirt::bytes("100MiB") }`))
	harness.Equal(t, "limits", []any{diskProfileLimits(w, slow), w.Disk("data").ProfileID}, []any{[]string{"500", "0", "100"}, w.ID(slow)})
	reads := disk + diskProfileOf("slow", `iotune = { max_read_iops = 50 }`)
	w.Apply(reads).Says("0 added, 1 changed")
	harness.Equal(t, "changed", diskProfileLimits(w, slow), []string{"0", "50", "0"})

	w.Forget()
	w.ApplyFails(tf.DataDisk("data")).Says(`disk "data"`, "keeps using it")
	harness.Equal(t, "writes", w.Writes(), nil)
	w.Must("destroy", "-auto-approve", "-target=zvirt_disk.data")
	w.Sim.Inject(simulator.Fault{
		Match: simulator.Match{Method: "DELETE", Path: "/diskprofiles/*"}, Times: 1, Refuse: simulator.EngineFault(400, "Refused."),
	})
	w.ApplyFails("").Says("Refused.")
	harness.Equal(t, "put back", diskProfileLimits(w, slow), []string{"0", "50", "0"})

	w.Apply(diskProfileOf("slow"))
	harness.Equal(t, "lifted", diskProfileLimits(w, slow), nil)
	w.Destroy()
}

func TestDiskProfileNeverEditsASharedQoS(t *testing.T) {
	w := harness.New(t)
	qos := w.ByHand("POST", "/datacenters/"+w.Sim.IDs.DataCenter+"/qoss",
		`<qos><name>shared</name><type>storage</type><max_iops>7</max_iops></qos>`)
	w.Baseline()
	w.ByHand("POST", "/diskprofiles",
		fmt.Sprintf(`<disk_profile><name>slow</name><qos id=%q/><storage_domain id=%q/></disk_profile>`, qos, w.Sim.IDs.Data))
	w.Apply(diskProfileOf("slow") + tf.Import("zvirt_disk_profile.slow", "slow")).Says("0 changed")
	harness.Equal(t, "found", w.Attr("zvirt_disk_profile.slow", "iotune.max_iops"), "7")
	w.Apply(diskProfileOf("slow", `iotune = { max_iops = 9 }`))
	harness.Equal(t, "its own", diskProfileLimits(w, "zvirt_disk_profile.slow"), []string{"9", "0", "0"})
	w.Destroy()
}
