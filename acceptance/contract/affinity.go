package contract

var affinityClauses = []clause{about("affinity groups", affinityGroups), about("affinity labels", affinityLabels)}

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

func affinityLabels(s *script) {
	const label, groups = "/affinitylabels/{label}", "/clusters/{cluster}/affinitygroups"
	s.post("/affinitylabels", `<affinity_label><name>{name}</name></affinity_label>`).gives(201).as("label")
	s.pickHost()
	s.blankVM("vm", "")
	s.post(label+"/vms", `<vm id="{vm}"/>`).gives(200)
	s.post(label+"/vms", `<vm id="{vm}"/>`).gives(200)
	s.post(label+"/hosts", `<host id="{host}"/>`).gives(200)
	s.put(label, `<affinity_label><name>{name}-new</name></affinity_label>`).gives(200)
	s.get("/affinitylabels").gives(200, "affinity_label[@id={label}]/name={name}-new")
	s.get(label+"/vms").gives(200, "vm/@id={vm}")
	s.get(label+"/hosts").gives(200, "host/@id={host}")
	s.get("/vms/{vm}/affinitylabels").gives(200, "affinity_label/@id={label}")
	s.delete(label).refused(409, "Cannot delete affinity label, remove it from all entities first.")
	s.delete(label + "/hosts/{host}").gives(200)
	s.delete(label + "/vms/{vm}").gives(200)
	s.delete(label + "/vms/{vm}").gives(404)

	// A group does not keep it from being deleted.
	s.post(groups, affinityGroupBody).gives(201).as("group")
	s.put(groups+"/{group}", `<affinity_group><vm_labels><affinity_label id="{label}"/></vm_labels></affinity_group>`).gives(200)
	s.get(groups).gives(200, "affinity_group[@id={group}]/vm_labels/affinity_label/@id={label}")
	s.delete(label).gives(200)
	s.get(groups+"/{group}").gives(200, "!vm_labels/affinity_label")
	s.get(label).gives(404)
	s.delete(label).refused(400, "Affinity label does not exist.")
}
