package contract

var affinityClauses = []clause{about("affinity groups", affinityGroups)}

const affinityGroupBody = `<affinity_group><name>{name}</name>
	<vms_rule><enabled>true</enabled><positive>false</positive><enforcing>false</enforcing></vms_rule></affinity_group>`

func affinityGroups(s *script) {
	const groups = "/clusters/{cluster}/affinitygroups"
	s.post(groups, affinityGroupBody).
		gives(201, "vms_rule/enabled=true", "vms_rule/positive=false", "hosts_rule/enabled=false", "priority=1").
		as("group")
	s.post(groups, affinityGroupBody).refused(400, "Cannot add Affinity Group. Affinity Group name already exists.")

	s.blankVM("vm", "")
	s.post(groups+"/{group}/vms", `<vm id="{vm}"/>`).gives(200)
	s.post(groups+"/{group}/vms", `<vm id="{vm}"/>`).refused(400, "Cannot edit Affinity Group. Duplicate VM.")
	s.post(groups+"/{group}/vms", `<vm id="{missing}"/>`).refused(400, "The selected VM does not exist.")
	s.get(groups).gives(200, "affinity_group[@id={group}]/vms/vm/@id={vm}")

	// An update that names no members keeps them.
	s.get("/hosts").gives(200).keep("host", "host[cluster/@id={cluster}]/@id")
	s.put(groups+"/{group}", `<affinity_group><priority>2.5</priority><hosts><host id="{host}"/></hosts>
		<hosts_rule><enabled>true</enabled><positive>true</positive><enforcing>false</enforcing></hosts_rule>
		</affinity_group>`).gives(200)
	s.get(groups+"/{group}").gives(200, "priority=2.5", "hosts/host/@id={host}", "hosts_rule/positive=true",
		"vms/vm/@id={vm}", "cluster/@id={cluster}")
	s.put(groups+"/{group}", `<affinity_group><hosts/></affinity_group>`).gives(200, "!hosts/host")

	s.delete(groups + "/{group}/vms/{vm}").gives(200)
	s.get(groups+"/{group}/vms").gives(200, "!vm")
	s.delete(groups+"/{group}/vms/{vm}").
		refused(400, "Cannot edit Affinity Group. Provided VM is invalid (does not exist).")
	s.delete(groups + "/{group}").gives(200)
}
