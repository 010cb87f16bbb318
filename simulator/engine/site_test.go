package engine_test

import (
	"testing"

	"terraform-provider-zvirt/simulator/engine"
)

// vlan makes a network in the cluster Default, and returns a NIC on it.
func (r rig) vlan(name string) (network, nic string) {
	r.t.Helper()
	network = r.create("/networks",
		xml("network", xml("name", name), `<vlan id="7"/>`, ref("data_center", ids.DataCenter)))
	r.do("POST /clusters/"+ids.Cluster+"/networks", ref("network", network))
	profile := r.get(network + "/vnicprofiles").Get("vnic_profile/@id")
	return network, xml("nic", xml("name", name), ref("vnic_profile", profile))
}

func TestAVMRunsOnlyWhereItsNetworksAre(t *testing.T) {
	r := newRig(t)
	network, nic := r.vlan("lan")
	r.refused(409, "does not exist on the host", "POST "+r.running("b", "")+"/nics", nic)
	vm := r.stopped("a", "")
	r.do("POST "+vm+"/nics", nic)
	r.refused(409, "network(s) lan are missing", "POST "+vm+"/start", action)

	host := "/hosts/" + ids.Host2
	attachment := r.create(host+"/networkattachments",
		xml("network_attachment", ref("network", network), xml("host_nic/name", "eth1")))
	r.equal(r.search(host+"/nics", ""), []string{"eth0", "eth1", "eth2", "eth3", "eth1.7"})
	r.do("POST "+vm+"/start", action)
	r.equal(r.vm(vm).HostID, ids.Host2)
	r.refused(409, "is being used", "DELETE "+attachment, "")
	r.refused(409, "are missing", "POST "+vm+"/migrate", action)
	r.equal(r.PutOnHosts("lan"), true)
	r.do("POST "+vm+"/migrate", action)
	r.do("DELETE "+attachment, "")
	r.gone(attachment)
}

func TestARunningNICKeepsOldSettings(t *testing.T) {
	r := newRig(t)
	r.SetAutoHostNetworks(true)
	network, body := r.vlan("lan")
	vm := r.running("a", "")
	nic := r.create(vm+"/nics", body)
	r.shows(r.get(nic), "synced", true)
	r.do("PUT "+network, xml("network/mtu", 1400))
	r.shows(r.get(nic), "synced", false)
	r.do("POST "+vm+"/stop", action)
	r.shows(r.get(nic), "synced", true)
}

func TestANewNetworkIsHiddenFromTheLimitedUser(t *testing.T) {
	r := newRig(t)
	r.vlan("lan")
	r.equal(r.search("/networks", ""), []string{"lan", "ovirtmgmt"})
	r.equal(r.limited().search("/networks", ""), []string{"ovirtmgmt"})
}

func newRemoteRig(t *testing.T) rig {
	r := newRig(t)
	r.Engine = engine.New(engine.Config{SecondDataCenter: true})
	r.Freeze()
	return r
}

func remoteVM(name, template, settings string) string {
	return xml("vm", xml("name", name), ref("cluster", ids.RemoteCluster), ref("template", template), settings)
}

func TestDataCentersShareNamesAndNothingElse(t *testing.T) {
	newRig(t).gone("/datacenters/" + ids.RemoteDataCenter)
	r := newRemoteRig(t)
	vm := r.stopped("a", "")
	r.shows(r.do("POST /vms", remoteVM("a", ids.Blank, "")), "quota/@id", ids.RemoteQuota)
	r.equal(r.search("/datacenters/"+ids.RemoteDataCenter+"/clusters", ""), []string{"Remote"})

	disk := r.create("/disks", diskBody(ids.RemoteDomain, "cow", gib, ""))
	r.refused(409, "does not contain the Virtual Disk", "POST "+vm+"/diskattachments", attachmentBody(disk, ""))
	r.refused(500, "validation failure", "POST "+disk+"/move", xml("action", ref("storage_domain", ids.Data)))
	r.refused(400, "doesn't exist in the current Data Center", "POST /vms", remoteVM("b", ids.Linux, ""))
	r.refused(409, "in the same Data Center", "PUT "+vm, xml("vm", ref("cluster", ids.RemoteCluster)))
	r.refused(400, "Quota is not valid", "PUT "+vm, xml("vm", ref("quota", ids.RemoteQuota)))
	r.refused(404, "", "POST /clusters/"+ids.Cluster+"/networks", ref("network", ids.RemoteNetwork))
}

func TestAQuotaRefusesAHotPlugWithEventsAlone(t *testing.T) {
	r := newRemoteRig(t)
	quota := r.create("/datacenters/"+ids.RemoteDataCenter+"/quotas", xml("quota/name", "small"))
	r.do("POST "+quota+"/quotaclusterlimits", xml("quota_cluster_limit/vcpu_limit", 2))
	vm := r.create("/vms", remoteVM("a", ids.Blank, ref("quota", quota)+xml("os/boot/devices/device", "cdrom")))
	r.do("POST "+vm+"/start", action)
	const sockets = "cpu/topology/sockets"
	r.shows(r.do("PUT "+vm, xml("vm/"+sockets, 2)), sockets, 2)
	r.shows(r.do("PUT "+vm, xml("vm/"+sockets, 4)), sockets, 2, "next_run_configuration_exists", false)
	r.logged(3006)
	r.logged(2034)
	r.shows(r.get(quota+"/quotaclusterlimits"),
		"quota_cluster_limit/vcpu_usage", 2, "quota_cluster_limit/memory_usage", "1.0")

	r.do("PUT "+vm+"?next_run=true", xml("vm/"+sockets, 4))
	r.do("POST "+vm+"/reboot", action)
	r.shows(r.get(vm), sockets, 4, "status", "up")
	r.do("POST "+vm+"/stop", action)
	r.refused(409, "insufficient cluster resources", "POST "+vm+"/start", action)
}

func TestAHotPluggedSocketIsOvercharged(t *testing.T) {
	for limit, sockets := range map[int]int{4: 1, 6: 2} {
		r := newRemoteRig(t)
		quota := r.create("/datacenters/"+ids.RemoteDataCenter+"/quotas", xml("quota/name", "small"))
		r.do("POST "+quota+"/quotaclusterlimits", xml("quota_cluster_limit/vcpu_limit", limit))
		vm := r.create("/vms",
			remoteVM("a", ids.Blank, ref("quota", quota)+twoCores+xml("os/boot/devices/device", "cdrom")))
		r.do("POST "+vm+"/start", action)
		r.shows(r.do("PUT "+vm, xml("vm/cpu/topology/sockets", 2)), "cpu/topology/sockets", sockets)
	}
}

func TestTheLimitedUserLearnsADomainsDataCenterOnlyFromThatOnesList(t *testing.T) {
	r := newRig(t)
	domain, attached := "/storagedomains/"+ids.Data, "/datacenters/"+ids.DataCenter+"/storagedomains"
	r.shows(r.get(domain), "data_centers/data_center/@id", ids.DataCenter)
	r.shows(r.limited().get(domain), "data_centers/data_center/@id", "")
	r.shows(r.limited().get(attached), "storage_domain/data_center/@id", ids.DataCenter)
	r.limited().refused(400, "insufficient permissions", "GET "+attached+"/"+ids.Data, "")
}
