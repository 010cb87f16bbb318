package contract

var inventoryClauses = []clause{
	about("inventory", inventory),
	about("operating systems", operatingSystems),
	about("second data center", secondDataCenter, quotaCluster),
}

// under puts a path before each of the conditions.
func under(path string, conditions ...string) []string {
	for i, condition := range conditions {
		conditions[i] = path + "/" + condition
	}
	return conditions
}

func inventory(s *script) {
	s.get("/datacenters").gives(200, under("data_center[@id={dc}]", "name", "status=up", "local", "quota_mode")...)
	s.get("/clusters").gives(200, under("cluster[@id={cluster}]", "data_center/@id={dc}", "cpu/architecture=x86_64",
		"bios_type", "version/major=4", "version/minor", "memory_policy/over_commit/percent", "threads_as_cores")...)
	s.get("/hosts").gives(200, under("host[cluster/@id={cluster}][status=up]", "name", "address", "memory",
		"cpu/topology/sockets", "cpu/topology/cores", "cpu/topology/threads")...)
	s.get("/storagedomains").gives(200, under("storage_domain[@id={domain}][!status]", "type=data", "storage/type",
		"available", "used", "data_centers/data_center/@id={dc}")...)
	s.get("/datacenters/{dc}/storagedomains").gives(200, "storage_domain[@id={domain}]/status=active")
	s.get("/templates").gives(200, "template[@id={zero}][!cluster]/name=Blank", "template[@id={template}]/status=ok")
	s.get("/networks").gives(200, "network[@id={profileNetwork}]/data_center/@id={dc}")
	s.get("/networkfilters").
		gives(200, under("network_filter", "name~vdsm-no-mac-spoofing", "name~clean-traffic-gateway",
			"name~allow-dhcp", "name~no-arp-spoofing", "name~no-ip-multicast", "name~qemu-announce-self")...)
	s.get("/roles").gives(200, "role[name=SuperUser]/administrative=true", "role[name=UserRole]/administrative=false")
	s.get("/openstacknetworkproviders").gives(200)
}

func operatingSystems(s *script) {
	s.get("/operatingsystems").gives(200,
		"operating_system[name=rhel_8x64]/architecture=x86_64",
		"operating_system[name=other_linux_ppc64]/architecture=ppc64",
		"operating_system[name=other]/tpm_support=unsupported",
		"operating_system[name=rhel_8x64]/tpm_support=supported",
		"operating_system[name=windows_2022]/tpm_support=required",
		"operating_system[name=windows_11]/tpm_support=required")
}

func secondDataCenter(s *script) {
	s.get("/datacenters").gives(200, "data_center[@id={farDC}][!@id={dc}]/quota_mode=enabled")
	s.get("/datacenters/{dc}/storagedomains").gives(200, "!storage_domain[@id={farDomain}]")

	// A name is unique only within a data center.
	s.blankVM("vm", "")
	s.post("/vms", `<vm><name>{name}-vm</name><cluster id="{farCluster}"/><template id="{zero}"/></vm>`).
		gives(201).as("far")
	s.get(`/vms?search=name="{name}-vm"`).gives(200, "vm[@id={vm}]", "vm[@id={far}]")
	s.post("/networks", networkBody("dc", "")).gives(201).as("network")
	s.post("/networks", networkBody("farDC", "")).gives(201, "data_center/@id={farDC}")

	// Nothing crosses from one to the other.
	s.post("/clusters/{farCluster}/networks", optionalNetwork).findsNothing()
	s.post("/vms", `<vm><name>{name}-x</name><cluster id="{farCluster}"/><template id="{template}"/></vm>`).
		refused(400, "The specified Template doesn't exist in the current Data Center.")
	s.put("/vms/{vm}", `<vm><cluster id="{farCluster}"/></vm>`).
		refused(409, "VM can be moved only to a Cluster in the same Data Center.")
	s.put("/vms/{vm}", leaseOn("farDomain")).refused(400, "Cannot edit VM. Storage Domain doesn't exist.")
	s.post("/vms/{far}/nics", nicBody("nic1", "profile", "")).
		refused(409, "The specified Logical Network doesn't exist in the current Cluster.")
	s.disk("disk", thin)
	s.post("/vms/{far}/diskattachments", attachmentBody("disk", "")).
		refused(409, "Cannot attach Virtual Disk. The target Data Center does not contain the Virtual Disk.")
	s.post("/disks/{disk}/move", moveTo("farDomain")).refused(500, "General command validation failure.")
}
