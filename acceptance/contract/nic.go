package contract

var nicClauses = []clause{
	about("filter parameters", filterParameters),
	about("NICs", nics), about("NICs of a running VM", nicsOfRunningVM),
}

func nics(s *script) {
	s.blankVM("vm", bootsWithoutDisk)
	s.post("/vms/{vm}/nics", `<nic><name>nic1</name></nic>`).
		gives(201, "interface=virtio", "plugged=true", "linked=true", "synced=true", "!vnic_profile").
		as("nic").keep("mac", "mac/address")
	s.put("/vms/{vm}/nics/{nic}", nicBody("front", "profile", "<interface>e1000e</interface><linked>false</linked>")).
		gives(200, "name=front", "vnic_profile/@id={profile}", "interface=e1000e", "linked=false", "mac/address={mac}")
	s.put("/vms/{vm}/nics/{nic}", `<nic><vnic_profile/></nic>`).gives(200, "!vnic_profile")
	s.get("/vms/{vm}/nics/{nic}").gives(200, "name=front", "!vnic_profile")

	const unfit = "Cannot add Interface. The network interface type is not compatible with " +
		"the selected operating system."
	for _, row := range []struct {
		body   string
		status int
		fault  string
	}{
		{nicBody("front", "profile", ""), 409, "Network interface name is already in use"},
		{nicBody("x", "missing", ""),
			400, "Cannot add Interface. The specified VM network interface profile doesn't exist."},
		{nicBody("x", "profile", "<mac><address>01:00:5e:00:00:01</address></mac>"),
			400, "Multi-cast MAC address is not allowed., Attribute: nic.macAddress"},
		{nicBody("x", "profile", "<interface>rtl8139_virtio</interface>"), 400, unfit},
		{nicBody("x", "profile", "<interface>spapr_vlan</interface>"), 400, unfit},
		{nicBody("x", "profile", "<interface>pci_passthrough</interface>"),
			409, "Cannot add Interface. The network interface type doesn't match the profile. …"},
	} {
		s.post("/vms/{vm}/nics", row.body).refused(row.status, row.fault)
	}
	s.delete("/vms/{vm}/nics/{nic}").gives(200)
	s.get("/vms/{vm}/nics").gives(200, "!nic")
}

func nicsOfRunningVM(s *script) {
	s.guestVM("vm", "")
	s.start("vm")
	s.post("/vms/{vm}/nics", nicBody("hot", "profile", "")).gives(201, "plugged=true").as("nic")
	s.put("/vms/{vm}/nics/{nic}", `<nic><linked>false</linked></nic>`).gives(200, "linked=false")
	s.put("/vms/{vm}/nics/{nic}", `<nic><interface>e1000e</interface></nic>`).
		refused(409, "Cannot edit Interface. Updating some of the properties is not supported while …")
	s.delete("/vms/{vm}/nics/{nic}").
		refused(409, "Cannot remove Interface. The VM Network Interface is plugged to a running VM.")
	s.put("/vms/{vm}/nics/{nic}", `<nic><plugged>false</plugged></nic>`).gives(200, "plugged=false")
	s.delete("/vms/{vm}/nics/{nic}").gives(200)
}

// filterParameters shows a change that a running NIC does not get, and that nothing shows as pending.
func filterParameters(s *script) {
	const parameters = "/vms/{vm}/nics/{nic}/networkfilterparameters"
	const body = `<network_filter_parameter><name>IP</name><value>2001:db8::1</value></network_filter_parameter>`
	s.blankVM("vm", bootsWithoutDisk)
	s.post("/vms/{vm}/nics", nicBody("front", "profile", "")).gives(201).keep("nic", "@id")
	s.start("vm")
	s.post(parameters, body).gives(201).keep("parameter", "@id")
	s.get(parameters).gives(200, "network_filter_parameter[name=IP]/value=2001:db8::1")
	s.get("/vms/{vm}/nics/{nic}").gives(200, "synced=true")
	s.delete(parameters + "/{parameter}").gives(200)
	s.get(parameters).gives(200, "!network_filter_parameter")
}
