package contract

var networkClauses = []clause{
	about("networks", networks),
	about("network in use", networkInUse),
	about("networks of hosts", networksOfHosts),
	about("vNIC profiles", vnicProfiles),
	about("vNIC profile under a running VM", profileUnderRunningVM),
}

func networks(s *script) {
	s.post("/networks", networkBody("dc", `<vlan id="3901"/><description>one</description>`)).
		gives(201, "vlan/@id=3901", "mtu=0", "usages/usage=vm", "port_isolation=false", "description=one").as("network")
	s.get("/networks/{network}/vnicprofiles").gives(200, "!vnic_profile")
	s.get("/datacenters/{dc}/networks").gives(200, "network[name={name}]/@id={network}")
	s.post("/networks", networkBody("dc", "")).
		refused(409, "Cannot add Network. The name of the logical network '{name}' is already used by …")
	s.put("/networks/{network}", `<network><vlan/><mtu>1400</mtu><comment>two</comment></network>`).gives(200)
	s.get("/networks/{network}").gives(200, "!vlan", "mtu=1400", "comment=two", "description=one")
	s.put("/networks/{network}", `<network><port_isolation>true</port_isolation></network>`).
		refused(400, "Cannot edit Network. Port isolation option cannot be updated after Network is defined.")

	s.get("/clusters/{cluster}/networks/{network}").findsNothing()
	s.post("/clusters/{cluster}/networks", optionalNetwork).gives(201, "@id={network}", "required=false")
	s.post("/clusters/{cluster}/networks", optionalNetwork).
		refused(409, "Logical Network is already attached to Cluster.")
	s.put("/clusters/{cluster}/networks/{network}", `<network><required>false</required></network>`).gives(200)
	s.get("/clusters/{cluster}/networks/{network}").gives(200, "required=false")
	s.delete("/clusters/{cluster}/networks/{network}").gives(200)
	s.delete("/clusters/{cluster}/networks/{network}").findsNothing()
	s.delete("/networks/{network}").gives(200)

	// Unless told not to, the engine adds a profile, which takes the network's new name and goes with it.
	s.post("/networks", `<network><name>{name}-2</name><data_center id="{dc}"/></network>`).gives(201).as("second")
	s.await("/networks/{second}/vnicprofiles", "vnic_profile/name={name}-2").keep("automatic", "vnic_profile/@id")
	s.put("/networks/{second}", `<network><name>{name}-3</name></network>`).gives(200)
	s.await("/vnicprofiles/{automatic}", "name={name}-3")
	s.delete("/networks/{second}").gives(200)
	s.get("/vnicprofiles/{automatic}").findsNothing()
}

func networkInUse(s *script) {
	s.network()
	s.blankVM("vm", "")
	s.post("/vms/{vm}/nics", nicBody("nic1", "ownProfile", "")).gives(201).as("nic")
	s.delete("/networks/{network}").
		refused(409, "Cannot remove Network. This logical network is used by virtual machine: {name}-vm…")
	s.delete("/clusters/{cluster}/networks/{network}").
		refused(409, "Cannot detach Network. This logical network is used by virtual machine: {name}-vm…")
	const used = " VM network interface profile. This VM network interface profile is used by virtual machine: …"
	s.delete("/vnicprofiles/{ownProfile}").refused(409, "Cannot remove"+used)
	s.put("/vnicprofiles/{ownProfile}", `<vnic_profile><port_mirroring>true</port_mirroring></vnic_profile>`).
		refused(409, "Cannot edit"+used)
	s.get("/vms?follow=nics").gives(200, "vm[@id={vm}]/nics/nic/vnic_profile/@id={ownProfile}")

	// A template holds the network's name and its cluster, but not the profile's settings.
	s.template("base", "")
	s.delete("/vms/{vm}/nics/{nic}").gives(200)
	s.get("/templates?follow=nics").gives(200, "template[@id={base}]/nics/nic/vnic_profile/@id={ownProfile}")
	s.put("/networks/{network}", `<network><name>{name}-new</name></network>`).
		refused(409, "Cannot edit Network. This logical network is used by template: {name}-base…")
	s.delete("/clusters/{cluster}/networks/{network}").
		refused(409, "Cannot detach Network. This logical network is used by virtual machine: {name}-base…") // it calls a template so
	s.put("/vnicprofiles/{ownProfile}", `<vnic_profile><port_mirroring>true</port_mirroring></vnic_profile>`).gives(200)
}

func networksOfHosts(s *script) {
	s.network()
	s.get("/hosts").gives(200).keep("host", "host[cluster/@id={cluster}][status=up]/@id")
	s.get("/hosts/{host}/networkattachments").gives(200,
		"network_attachment[network/@id={profileNetwork}]", "!network_attachment[network/@id={network}]")

	// A host must have a VM's networks, also those that its cluster does not require.
	s.blankVM("vm", bootsWithoutDisk)
	s.post("/vms/{vm}/nics", nicBody("nic1", "ownProfile", "")).gives(201).as("nic")
	s.act("/vms/{vm}/start").refused(409, "Cannot run VM. There is no host that satisfies current scheduling "+
		"constraints. See below for details:, The host … did not satisfy internal filter Network because network(s) "+
		"{name} are missing.…")
	s.put("/vms/{vm}/nics/{nic}", `<nic><plugged>false</plugged></nic>`).gives(200)
	s.start("vm")
	s.put("/vms/{vm}/nics/{nic}", `<nic><plugged>true</plugged></nic>`).
		refused(409, "The Network does not exist on the host the VM is running on.…")
}

func vnicProfiles(s *script) {
	s.get("/networkfilters").gives(200).
		keep("usual", "network_filter[name=vdsm-no-mac-spoofing]/@id").
		keep("clean", "network_filter[name=clean-traffic]/@id")
	s.post("/networks", networkBody("dc", "<port_isolation>true</port_isolation>")).gives(201).as("network")
	s.post("/vnicprofiles", profileBody("a", "")).
		gives(201, "network_filter/@id={usual}", "pass_through/mode=disabled", "port_mirroring=false").as("a")
	s.post("/vnicprofiles", profileBody("b", "<network_filter/>")).gives(201, "!network_filter")
	s.put("/vnicprofiles/{a}", `<vnic_profile><network_filter id="{clean}"/><description>one</description>
		<port_mirroring>true</port_mirroring></vnic_profile>`).gives(200)
	s.get("/vnicprofiles/{a}").gives(200, "network_filter/@id={clean}", "description=one", "port_mirroring=true")

	const cannotAdd = "Cannot add VM network interface profile. "
	s.post("/vnicprofiles", profileBody("a", "")).
		refused(409, cannotAdd+"The VM network interface profile's name is already used by an existing profile …")
	s.post("/vnicprofiles", profileBody("c", property("queues", "4"))).refused(400, "Cannot add VM network interface "+
		"profile if some of the specified custom properties are not configured by the system. The keys are: queues")
	s.post("/vnicprofiles", profileBody("d", "<pass_through><mode>enabled</mode></pass_through>")).
		refused(400, cannotAdd+"Networks with Port Isolation enabled are not supported on passthrough profiles.")
	s.put("/vnicprofiles/{a}", `<vnic_profile><network id="{profileNetwork}"/></vnic_profile>`).
		refused(400, "Cannot edit VM network interface profile. "+
			"VM network interface profile's network cannot be changed.")
	s.delete("/vnicprofiles/{a}").gives(200)
	s.get("/networks/{network}/vnicprofiles").gives(200, "vnic_profile/name={name}-b")
}

func profileUnderRunningVM(s *script) {
	s.post("/vnicprofiles", `<vnic_profile><name>{name}</name><network id="{profileNetwork}"/></vnic_profile>`).
		gives(201).as("ownProfile").keep("filter", "network_filter/@id")
	s.blankVM("vm", bootsWithoutDisk)
	s.post("/vms/{vm}/nics", nicBody("nic1", "ownProfile", "")).gives(201).as("nic")
	s.start("vm")
	s.get("/vms/{vm}/nics").gives(200, "nic/synced=true")
	s.put("/vnicprofiles/{ownProfile}", `<vnic_profile><network_filter/></vnic_profile>`).gives(200)
	s.await("/vms/{vm}/nics", "nic/synced=false")
	s.get("/vms/{vm}?follow=nics").gives(200, "nics/nic/synced=false")
	s.put("/vms/{vm}/nics/{nic}", `<nic><plugged>false</plugged></nic>`).gives(200)
	s.put("/vms/{vm}/nics/{nic}", `<nic><plugged>true</plugged></nic>`).gives(200)
	s.await("/vms/{vm}/nics", "nic/synced=true")
	s.put("/vnicprofiles/{ownProfile}", `<vnic_profile><network_filter id="{filter}"/></vnic_profile>`).gives(200)
	s.await("/vms/{vm}/nics", "nic/synced=false")
	s.powerOff("vm")
	s.await("/vms/{vm}/nics", "nic/synced=true")
}
