package site

import (
	"fmt"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
)

func vlan(name string, id int, lines ...string) string {
	return tf.Resource("zvirt_network", name, append(lines, `name = "`+name+`"`, fmt.Sprint("vlan_id = ", id),
		"datacenter_id = zvirt_datacenter.own.id", "cluster_ids = [zvirt_cluster.own.id]")...)
}

func on(host, network, nic string, lines ...string) string {
	return tf.Resource("zvirt_host_network", host+"_"+network, append(lines, "host_id = zvirt_host."+host+".id",
		"network_id = zvirt_network."+network+".id", `interface = "`+nic+`"`)...)
}

func TestParallelNetworksOfOneHostAllStayAndAreSaved(t *testing.T) {
	w := harness.New(t)
	site, networks, attachments := ownCluster+ownHost("a"), "", ""
	for i := range 4 {
		name := fmt.Sprint("n", i)
		networks, attachments = networks+vlan(name, 10+i), attachments+on("a", name, "eth1")
	}
	w.Apply(site + networks + attachments)
	host := "/hosts/" + w.ID("zvirt_host.a")
	shows(t, w, host, "unsaved=false")
	harness.Equal(t, "networks on the host", len(w.Sim.Do("GET", host+"/networkattachments", "").Children), 5)

	w.ApplyFails(site + networks + attachments + vlan("twin", 10) + on("a", "twin", "eth1")).Says("need different VLAN ids")
	w.Apply(site)
	harness.Equal(t, "what is left unmanaged", w.Shown(host+"/unmanagednetworks", "unmanaged_network/name"), []string{""})
	w.Destroy()
}

func TestDriftOnTheHostIsShownAndPutRight(t *testing.T) {
	w := harness.New(t)
	manifest := ownCluster + ownHost("a") + vlan("n", 10) + on("a", "n", "eth1", `ipv4_boot_protocol = "static"`,
		`ipv4_address = "192.0.2.5/24"`)
	w.Apply(manifest)
	w.Sim.SetHostAddress(w.ID("zvirt_host.a"), w.ID("zvirt_network.n"), "192.0.2.99", "25")
	w.Apply(manifest).Says(`"192.0.2.99/25" -> "192.0.2.5/24"`, "false -> true")
	shows(t, w, "/hosts/"+w.ID("zvirt_host.a")+"/networkattachments/"+w.ID("zvirt_host_network.a_n"), "in_sync=true")
	w.Destroy()
}

func TestRequiredNetworkTakesNoHostOutOfService(t *testing.T) {
	w := harness.New(t)
	site := ownCluster + ownHost("a") + vlan("n", 10, "required_cluster_ids = [zvirt_cluster.own.id]")
	w.Apply(site + on("a", "n", "eth1"))
	w.PlanFails(site).Says("The host would go out of service")

	// A new host is out of service until it has the network.
	w.Apply(site + on("a", "n", "eth1") + ownHost("b") + on("b", "n", "eth1")).Says("Host lacks a required network")
	shows(t, w, "/hosts/"+w.ID("zvirt_host.b"), "status=up")

	w.Apply(site + on("a", "n", "eth1"))
	shows(t, w, "/hosts/"+w.ID("zvirt_host.a"), "status=up")
	w.Destroy()
}

func TestManagementNetworkMovesOnlyIfItIsNamed(t *testing.T) {
	w := harness.New(t)
	ids := w.Sim.IDs
	carrier := func() string {
		host := "/hosts/" + ids.Host1
		return w.Shown(host+"/nics/"+w.Shown(host+"/networkattachments", "network_attachment/host_nic/@id")[0], "name")[0]
	}
	management := func(nic string, lines ...string) string {
		return tf.Resource("zvirt_host_network", "it", append(lines, `host_id = "`+ids.Host1+`"`, `network_id = "`+ids.Network+`"`,
			`interface = "`+nic+`"`, `ipv4_boot_protocol = "dhcp"`)...)
	}
	bond := func(lines ...string) string {
		return tf.Resource("zvirt_host_bond", "it",
			append(lines, `host_id = "`+ids.Host1+`"`, `name = "bond0"`, "mode = 1", `members = ["eth0", "eth1"]`)...)
	}
	w.Apply(management("eth0"))
	w.PlanFails(management("eth1")).Says(`allow_management_change must be "ovirtmgmt"`)
	harness.Equal(t, "requests to the host", sent(w, "POST", "/setupnetworks"), 0)
	w.Apply(management("eth1", `allow_management_change = "ovirtmgmt"`))
	w.Apply("")
	harness.Equal(t, "its interface", carrier(), "eth1")

	w.ApplyFails(bond()).Says(`takes_over does not name network "ovirtmgmt"`)
	w.Apply(bond(`takes_over = ["ovirtmgmt"]`)).Says("Traffic will be interrupted")
	harness.Equal(t, "its interface", carrier(), "bond0")
	w.ApplyFails(replaced(t, bond(), "mode = 1", "mode = 4")).Says(`takes_over must name network "ovirtmgmt"`)
	w.Apply(bond(`takes_over = ["ovirtmgmt"]`))
	w.Destroy()
	harness.Equal(t, "its interface", carrier(), "eth0")
}
