package site_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestDataCentersShareNamesAndNothingElse(t *testing.T) {
	NewRig(t).Gone("/datacenters/" + IDs.RemoteDataCenter)
	r := NewRemoteRig(t)
	vm := r.StoppedVM("a", "")
	r.Shows(r.Run("POST /vms", RemoteVMBody("a", IDs.Blank, "")), "quota/@id", IDs.RemoteQuota)
	r.Equal(r.Search("/datacenters/"+IDs.RemoteDataCenter+"/clusters", ""), []string{"Remote"})

	disk := r.Create("/disks", DiskBody(IDs.RemoteDomain, "cow", GiB, ""))
	r.Refused(409, "does not contain the Virtual Disk", "POST "+vm+"/diskattachments", AttachmentBody(disk, ""))
	r.Refused(500, "validation failure", "POST "+disk+"/move", XML("action", Ref("storage_domain", IDs.Data)))
	r.Refused(400, "doesn't exist in the current Data Center", "POST /vms", RemoteVMBody("b", IDs.Linux, ""))
	r.Refused(409, "in the same Data Center", "PUT "+vm, XML("vm", Ref("cluster", IDs.RemoteCluster)))
	r.Refused(400, "Quota is not valid", "PUT "+vm, XML("vm", Ref("quota", IDs.RemoteQuota)))
	r.Refused(404, "", "POST /clusters/"+IDs.Cluster+"/networks", Ref("network", IDs.RemoteNetwork))
}
