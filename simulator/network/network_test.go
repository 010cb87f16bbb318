package network_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestANetworkIsAttachedAsRequiredByDefault(t *testing.T) {
	r := NewRig(t)
	network, networks := r.Create("/networks", NetworkBody("vlan10", `<vlan id="10"/>`)), "/clusters/"+IDs.Cluster+"/networks"
	attachment := r.Create(networks, Ref("network", network))
	r.Shows(r.Get(attachment), "required", true, "vlan/@id", 10)
	r.Refused(409, "already attached", "POST "+networks, Ref("network", network))
	r.Shows(r.Run("PUT "+attachment, XML("network/required", false)), "required", false)
	r.Shows(r.Run("PUT "+network, XML("network/vlan")), "vlan/@id", "")

	vm := r.StoppedVM("a", "")
	r.Create(vm+"/nics", XML("nic", XML("name", "nic2"), Ref("vnic_profile", r.Get(network+"/vnicprofiles").Get("vnic_profile/@id"))))
	r.Refused(409, "used by virtual machine: a\n", "DELETE "+attachment, "")
	r.Refused(409, "missing one or more networks vlan10", "PUT "+vm, XML("vm", Ref("cluster", IDs.SecondaryCluster)))
}

func TestTheAutomaticProfileComesLate(t *testing.T) {
	r := NewRig(t)
	profile := func(name, network string) string {
		return XML("vnic_profile", XML("name", name), Ref("network", network))
	}
	network := "/networks/" + r.Send("POST /networks", NetworkBody("auto", "")).ID
	r.Equal(len(r.Get(network+"/vnicprofiles").Children), 0)
	r.Settle()
	r.Refused(409, "already used by an existing profile", "POST /vnicprofiles", profile("auto", network))
	r.Run("PUT "+network, XML("network/usages"))
	r.Equal(len(r.Get(network+"/vnicprofiles").Children), 0)

	own := r.Create("/vnicprofiles", profile("own", r.Create("/networks", NetworkBody("own", XML("profile_required", false)))))
	r.Shows(r.Get(own), "network_filter/@id", IDs.NoMACSpoofing)
	r.Shows(r.Run("PUT "+own, XML("vnic_profile/network_filter/name", "clean-traffic")), "network_filter/@id", "")
}

func TestARunningNICKeepsOldSettings(t *testing.T) {
	r := NewRig(t)
	r.SetAutoHostNetworks(true)
	network, body := r.NewVLAN("lan")
	vm := r.RunningVM("a", "")
	nic := r.Create(vm+"/nics", body)
	r.Shows(r.Get(nic), "synced", true)
	r.Run("PUT "+network, XML("network/mtu", 1400))
	r.Shows(r.Get(nic), "synced", false)
	r.Run("POST "+vm+"/stop", Action)
	r.Shows(r.Get(nic), "synced", true)
}

func TestANewNetworkIsHiddenFromTheLimitedUser(t *testing.T) {
	r := NewRig(t)
	r.NewVLAN("lan")
	r.Equal(r.Search("/networks", ""), []string{"lan", "ovirtmgmt"})
	r.Equal(r.Limited().Search("/networks", ""), []string{"ovirtmgmt"})
}
