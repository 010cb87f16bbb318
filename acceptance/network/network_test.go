package network

import (
	"fmt"
	"slices"
	"testing"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/tf"
	"terraform-provider-zvirt/simulator/engine"
)

func backProfile(lines ...string) string {
	return tf.Resource("zvirt_vnic_profile", "back", append(lines, "name = \"back\"\nnetwork_id = zvirt_network.back.id")...)
}

func TestNetworkIsRequiredOnlyWhereAskedAndKeepsItsProfiles(t *testing.T) {
	w := harness.New(t)
	vm := tf.LinuxVM("web", `power_state = "down"`, `nic = { nic1 = { vnic_profile_id = zvirt_vnic_profile.back.id } }`)
	w.Apply(vm + tf.Network("back", "back", "vlan_id = 120", "mtu = 9000", inOne, `description = "Склад <a&b>"`) +
		backProfile(`network_filter = "clean-traffic"`, `custom_properties = { SecurityGroups = "5e000000-0000-4000-8000-0000000000aa" }`)).
		Omits("out of service")
	id, profile := w.ID("zvirt_network.back"), "/vnicprofiles/"+w.ID("zvirt_vnic_profile.back")
	required := func() []string {
		return slices.Concat(w.Shown("/clusters/"+engine.IDs.Cluster+"/networks/"+id, "required"),
			w.Shown("/clusters/"+engine.IDs.SecondaryCluster+"/networks/"+id, "required"))
	}
	harness.Equal(t, "network", w.Shown("/networks/"+id, "vlan/@id", "mtu", "description"), []string{"120", "9000", "Склад <a&b>"})
	harness.Equal(t, "required", required(), []string{"false", "Not Found"})
	harness.Equal(t, "profiles", len(w.Sim.Do("GET", "/networks/"+id+"/vnicprofiles", "").Children), 1)
	harness.Equal(t, "property",
		w.Shown(profile, "custom_properties/custom_property/value"), []string{"5e000000-0000-4000-8000-0000000000aa"})

	// The engine renames the profile along with the network.
	w.Apply(vm + tf.Network("back", "backend", "vlan_id = 0",
		"cluster_ids = [local.cluster, local.secondary]", "required_cluster_ids = [local.secondary]") +
		backProfile(`network_filter = "none"`)).Says("Hosts may go out of service")
	harness.Equal(t, "network", w.Shown("/networks/"+id, "name", "vlan/@id", "mtu", "description"), []string{"backend", "0", "0", ""})
	harness.Equal(t, "required", required(), []string{"false", "true"})
	harness.Equal(t, "profile",
		w.Shown(profile, "name", "network_filter/@id", "custom_properties/custom_property/value"), []string{"back", "", ""})

	w.ByHand("PUT", "/clusters/"+engine.IDs.Cluster+"/networks/"+id, "<network><required>true</required></network>")
	w.Apply(vm + tf.Network("back", "backend", "cluster_ids = [local.cluster]", "required_cluster_ids = []") + backProfile())
	harness.Equal(t, "required", required(), []string{"false", "Not Found"})
	harness.Equal(t, "VLAN", w.Shown("/networks/"+id, "vlan/@id"), []string{""})

	w.PlanFails(vm + tf.Network("back", "backend", "cluster_ids = [local.cluster]", "vm_network = false") + backProfile()).
		Says(`would delete its vNIC profiles, such as "back"`)
	w.PlanFails(vm+tf.Network("back", "backend", "cluster_ids = []")+backProfile()).
		Says("cannot leave a cluster", `VM "web"`)
	w.Write(vm + tf.Network("back", "backend", "cluster_ids = [local.cluster]") + backProfile())
	w.Destroy()
}

func TestImpossibleNetworksFailAtPlanTime(t *testing.T) {
	w := harness.New(t)
	onManagement := fmt.Sprintf("name = \"p\"\nnetwork_id = %q", engine.IDs.Network)
	w.PlanFails(tf.Network("a", "Bond0")+tf.Network("b", "b", "vlan_id = 4095")+
		tf.Network("c", "c", "required_cluster_ids = [local.cluster]")+
		tf.Resource("zvirt_vnic_profile", "d", onManagement, "pass_through = true", "port_mirroring = true"),
	).Says(`must not begin with "bond"`, "4094", "is not in cluster_ids", "Not possible with pass-through")
	w.PlanFails(tf.Network("a", "a", "cluster_ids = [local.host1]")+
		tf.Resource("zvirt_vnic_profile", "b", onManagement, `network_filter = "Clean-Traffic"`)+
		tf.Resource("zvirt_affinity_group", "c", `name = "c"`, "cluster_id = local.cluster", "host_ids = [local.host3]"),
	).Says("has no cluster "+engine.IDs.Host1, `"clean-traffic"`, "host-03.example.com")
	harness.Equal(t, "writes", w.Writes(), nil)
}

func TestAmbiguousLookupListsTheCandidatesAndAScopedOneChooses(t *testing.T) {
	w := harness.New(t)
	network := w.ByHand("POST", "/networks",
		`<network><name>lab</name><vlan id="7"/><profile_required>false</profile_required><data_center id="`+
			engine.IDs.DataCenter+`"/></network>`)
	twin := w.ByHand("POST", "/vnicprofiles", `<vnic_profile><name>ovirtmgmt</name><network id="`+network+`"/></vnic_profile>`)
	var versions []string
	for _, name := range []string{"a", "b"} {
		vm := w.ByHand("POST", "/vms",
			fmt.Sprintf(`<vm><name>%s</name><cluster id=%q/><template id=%q/></vm>`, name, engine.IDs.Cluster, engine.IDs.Linux))
		versions = append(versions, w.ByHand("POST", "/templates", fmt.Sprintf(
			`<template><name>linux</name><vm id=%q/><version><base_template id=%q/>
			<version_name>patched</version_name></version></template>`, vm, engine.IDs.Linux)))
	}
	w.Forget()
	w.PlanFails(`
data "zvirt_vnic_profile" "this" { name = "ovirtmgmt" }
data "zvirt_template" "this" {
  name         = "linux"
  version_name = "patched"
}
data "zvirt_user" "unregistered" { name = "operator" }
data "zvirt_role" "misspelt" { name = "superuser" }`).Says(`2 are named "ovirtmgmt"`, twin, engine.IDs.VNICProfile, "on network lab",
		`2 are named "linux"`, versions[0], versions[1], `no registered user that this user can see is named "operator"`, `"SuperUser"`)

	w.Apply(`
data "zvirt_network" "lab" { name = "lab" }
data "zvirt_vnic_profile" "lab" {
  name       = "ovirtmgmt"
  network_id = data.zvirt_network.lab.id
}
data "zvirt_vnic_profile" "cluster" {
  name       = "ovirtmgmt"
  cluster_id = local.cluster
}
data "zvirt_template" "base" { name = "linux" }
data "zvirt_template" "third" {
  name           = "linux"
  version_number = 3
}
data "zvirt_user" "short" { name = "dev" }
data "zvirt_user" "full" { name = "dev@internal-authz" }
data "zvirt_group" "everyone" { name = "Everyone" }
data "zvirt_role" "super" { name = "SuperUser" }`)
	for address, want := range map[string]string{
		"network.lab":          network,
		"vnic_profile.lab":     twin,
		"vnic_profile.cluster": engine.IDs.VNICProfile,
		"template.base":        engine.IDs.Linux,
		"template.third":       versions[1],
		"user.short":           engine.IDs.Dev,
		"user.full":            engine.IDs.Dev,
		"group.everyone":       engine.IDs.Everyone,
		"role.super":           engine.IDs.SuperUser,
	} {
		harness.Equal(t, address, w.ID("data.zvirt_"+address), want)
	}
	harness.Equal(t, "VLAN", w.Attr("data.zvirt_network.lab", "vlan_id"), "7")
	harness.Equal(t, "writes", w.Writes(), nil)
}
