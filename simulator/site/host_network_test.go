package site_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestAVMRunsOnlyWhereItsNetworksAre(t *testing.T) {
	r := NewRig(t)
	network, nic := r.NewVLAN("lan")
	r.Refused(409, "does not exist on the host", "POST "+r.RunningVM("b", "")+"/nics", nic)
	vm := r.StoppedVM("a", "")
	r.Run("POST "+vm+"/nics", nic)
	r.Refused(409, "network(s) lan are missing", "POST "+vm+"/start", Action)

	host := "/hosts/" + IDs.Host2
	attachment := r.Create(host+"/networkattachments",
		XML("network_attachment", Ref("network", network), XML("host_nic/name", "eth1")))
	r.Equal(r.Search(host+"/nics", ""), []string{"eth0", "eth1", "eth2", "eth3", "eth1.7"})
	r.Refused(409, "is used by host: host-02.example.com\n", "PUT "+network, XML("network/name", "other"))
	r.Run("POST "+vm+"/start", Action)
	r.Equal(r.VMAt(vm).HostID, IDs.Host2)
	r.Refused(409, "is being used", "DELETE "+attachment, "")
	r.Refused(409, "are missing", "POST "+vm+"/migrate", Action)
	r.Equal(r.PutOnHosts("lan"), true)
	r.Run("POST "+vm+"/migrate", Action)
	r.Run("DELETE "+attachment, "")
	r.Gone(attachment)
}
