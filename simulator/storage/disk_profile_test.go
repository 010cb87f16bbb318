package storage_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestADiskHasLimitsThroughItsProfile(t *testing.T) {
	r := NewRig(t)
	qos := r.Create("/datacenters/"+IDs.DataCenter+"/qoss", XML("qos", XML("name", "slow"), XML("type", "storage"), XML("max_iops", 100)))
	r.Refused(400, "non-zero total value", "PUT "+qos, XML("qos/max_read_iops", 5))
	body := XML("disk_profile", XML("name", "slow"), Ref("storage_domain", IDs.Data), Ref("qos", qos))
	profile := r.Create("/diskprofiles", body)
	r.Refused(400, "Profile name is in use", "POST /diskprofiles", body)
	disk := r.NewDisk(Ref("disk_profile", profile))
	r.Shows(r.Get(disk+"?follow=disk_profile.qos"), "disk_profile/qos/max_iops", 100)
	r.Refused(400, "is not assigned to Storage Domain", "POST /disks", DiskBody(IDs.Data2, "cow", GiB, Ref("disk_profile", profile)))
	r.Refused(400, "are using this Profile", "DELETE "+profile, "")
	r.Run("DELETE "+disk, "")
	r.Run("DELETE "+profile, "")
	last := r.Get("/storagedomains/" + IDs.Data + "/diskprofiles").Get("disk_profile/@id")
	r.Refused(400, "last Disk profile", "DELETE /diskprofiles/"+last, "")
}
