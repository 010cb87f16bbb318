package access_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestAQuotaRefusesAHotPlugWithEventsAlone(t *testing.T) {
	r := NewRemoteRig(t)
	quota := r.Create("/datacenters/"+IDs.RemoteDataCenter+"/quotas", XML("quota/name", "small"))
	r.Run("POST "+quota+"/quotaclusterlimits", XML("quota_cluster_limit/vcpu_limit", 2))
	vm := r.Create("/vms", RemoteVMBody("a", IDs.Blank, Ref("quota", quota)+XML("os/boot/devices/device", "cdrom")))
	r.Run("POST "+vm+"/start", Action)
	const sockets = "cpu/topology/sockets"
	r.Shows(r.Run("PUT "+vm, XML("vm/"+sockets, 2)), sockets, 2)
	r.Shows(r.Run("PUT "+vm, XML("vm/"+sockets, 4)), sockets, 2, "next_run_configuration_exists", false)
	r.Logged(3006)
	r.Logged(2034)
	r.Shows(r.Get(quota+"/quotaclusterlimits"),
		"quota_cluster_limit/vcpu_usage", 2, "quota_cluster_limit/memory_usage", "1.0")

	r.Run("PUT "+vm+"?next_run=true", XML("vm/"+sockets, 4))
	r.Run("POST "+vm+"/reboot", Action)
	r.Shows(r.Get(vm), sockets, 4, "status", "up")
	r.Run("POST "+vm+"/stop", Action)
	r.Refused(409, "insufficient cluster resources", "POST "+vm+"/start", Action)
}

func TestAHotPluggedSocketIsOvercharged(t *testing.T) {
	for limit, sockets := range map[int]int{4: 1, 6: 2} {
		r := NewRemoteRig(t)
		quota := r.Create("/datacenters/"+IDs.RemoteDataCenter+"/quotas", XML("quota/name", "small"))
		r.Run("POST "+quota+"/quotaclusterlimits", XML("quota_cluster_limit/vcpu_limit", limit))
		vm := r.Create("/vms",
			RemoteVMBody("a", IDs.Blank, Ref("quota", quota)+TwoCores+XML("os/boot/devices/device", "cdrom")))
		r.Run("POST "+vm+"/start", Action)
		r.Shows(r.Run("PUT "+vm, XML("vm/cpu/topology/sockets", 2)), "cpu/topology/sockets", sockets)
	}
}

func TestQuotasBindOnlyWhenEnforced(t *testing.T) {
	r := NewRig(t)
	quota := r.Create("/datacenters/"+IDs.DataCenter+"/quotas", XML("quota/name", "team"))
	r.Run("POST "+quota+"/quotastoragelimits", XML("quota_storage_limit/limit", 20))
	r.Run("DELETE "+quota+"/quotaclusterlimits/"+IDOf(quota), "")
	r.Shows(r.Get(quota+"/quotaclusterlimits"), "quota_cluster_limit/vcpu_limit", "-1")
	specific := XML("quota_cluster_limit", Ref("cluster", IDs.Cluster), XML("vcpu_limit", 1))
	r.Refused(409, "specific and general", "POST "+quota+"/quotaclusterlimits", specific)
	r.NarrowQuota(IDOf(quota), IDs.Cluster, 1)
	r.Refused(409, "specific and general", "POST "+quota+"/quotaclusterlimits", XML("quota_cluster_limit/vcpu_limit", 1))
	use := Ref("quota", quota)
	r.RunningVM("a", use)
	second := r.RunningVM("b", use)
	r.Run("POST "+second+"/stop", Action)

	r.SetQuotaMode("enabled")
	r.Refused(409, "insufficient cluster resources", "POST "+second+"/start", Action)
	r.Create("/disks", DiskBody(IDs.Data, "cow", 24*GiB, use)) // within the grace of 20%; the VMs' own disks kept the template's quota
	r.Refused(409, "insufficient storage resources", "POST /disks", DiskBody(IDs.Data, "cow", GiB, use))
	r.Limited().Refused(403, "not a consumer", "POST /disks", DiskBody(IDs.Data, "cow", GiB, use))
	r.Refused(409, "still in use", "DELETE "+quota, "")
	r.RunningVM("elsewhere", "")
}
