package edits

const (
	vm, template, snapshot, affinityGroup = "zvirt_vm", "zvirt_template", "zvirt_snapshot", "zvirt_affinity_group"
	label, pool, lun                      = "zvirt_affinity_label", "zvirt_vm_pool", "zvirt_lun"
	disk, attachment, image, diskProfile  = "zvirt_disk", "zvirt_disk_attachment", "zvirt_image", "zvirt_disk_profile"
	network, vnicProfile                  = "zvirt_network", "zvirt_vnic_profile"
	permission, quota, tag                = "zvirt_permission", "zvirt_quota", "zvirt_tag"
	role, macPool, qos, cpuProfile        = "zvirt_role", "zvirt_mac_pool", "zvirt_qos", "zvirt_cpu_profile"
	datacenter, cluster, domain           = "zvirt_datacenter", "zvirt_cluster", "zvirt_storage_domain"
	host, bond, hostNetwork               = "zvirt_host", "zvirt_host_bond", "zvirt_host_network"

	sdnNetwork, subnet, securityGroup, rule = "zvirt_sdn_network", "zvirt_subnet", "zvirt_security_group", "zvirt_security_group_rule"
	router, routerInterface, nat            = "zvirt_router", "zvirt_router_interface", "zvirt_router_nat"
	balancer                                = "zvirt_load_balancer"
)

// kind says how to write a resource, and where the engine shows it.
type kind struct {
	// namedBy is the argument that takes an object's name, if there is one.
	namedBy string
	usual   args
	// collection lists the objects. Without one, they are parts of others, or of the SDN.
	collection string
	// holds and heldBy are the places of an object's links to others.
	holds, heldBy []string
	// shown has the places of the settings that edits change.
	shown map[string]string
	ofSDN bool
	// mustBeEmpty means that a plan which destroys it is refused while it has occupants, whoever manages them.
	mustBeEmpty bool
}

var kinds = map[string]kind{
	vm: {
		namedBy: "name", usual: args{"cluster_id": "local.cluster", "template_id": "local.linux", "power_state": `"up"`},
		collection: "/vms?search=name%3D${local.prefix}*&follow=nics,disk_attachments.disk,cdroms,tags",
		holds: []string{
			"cluster", "template", "quota", "cpu_profile", "nics/nic/vnic_profile", attachedDisks, "cdroms/cdrom/file", "tags/tag",
		},
		shown: map[string]string{
			"power_state": "status", "description": "description", "cpu_cores": "cpu/topology/cores", "cpu_sockets": "cpu/topology/sockets",
		},
	},
	template: {namedBy: "name", collection: "/templates"},
	snapshot: {namedBy: "description"},
	affinityGroup: {
		namedBy: "name", usual: args{"cluster_id": "local.cluster", "vms_rule": `{ affinity = "positive" }`},
		collection: "/clusters/${local.cluster}/affinitygroups", heldBy: []string{"vms/vm"},
		holds: []string{"vm_labels/affinity_label", "host_labels/affinity_label"},
		shown: map[string]string{"description": "description"},
	},
	label: {namedBy: "name", collection: "/affinitylabels?follow=vms", heldBy: []string{"vms/vm"}},
	pool: {
		namedBy: "name", usual: args{"cluster_id": "local.cluster", "template_id": "local.linux", "size": "1"},
		collection: "/vmpools", holds: []string{"template"},
	},

	lun: {namedBy: "alias", usual: args{"host_id": "local.host1", "lun_id": "local.lun"},
		collection: "/disks?search=alias%3D${local.prefix}*"},
	disk:       diskKind(args{"size": "local.GiB"}),
	image:      diskKind(args{"source_file": `"disk.raw"`}),
	attachment: {},
	diskProfile: {
		namedBy: "name", usual: args{"storage_domain_id": "local.data", "iotune": "{ max_iops = 100 }"},
		collection: "/diskprofiles",
	},

	network: {
		namedBy: "name", usual: args{"datacenter_id": "local.datacenter", "cluster_ids": "[local.cluster]"},
		collection: "/networks", holds: []string{"data_center"}, shown: map[string]string{"description": "description"},
	},
	vnicProfile: {
		namedBy: "name", usual: args{"network_id": "local.network"},
		collection: "/vnicprofiles", holds: []string{"network", "qos"}, shown: map[string]string{"description": "description"},
	},

	permission: {usual: args{"role_id": "local.role", "principal_type": `"user"`, "principal_id": "local.user"}},
	quota:      {namedBy: "name", usual: args{"datacenter_id": "local.datacenter"}, collection: "/datacenters/${local.datacenter}/quotas"},
	tag:        {namedBy: "name", collection: "/tags", holds: []string{"parent"}, shown: map[string]string{"description": "description"}},
	role:       {namedBy: "name", usual: args{"permits": `["login", "edit_disk_properties"]`}, collection: "/roles"},

	macPool: {
		namedBy: "name", usual: args{"ranges": `[{ from = "${local.macs}:00", to = "${local.macs}:0f" }]`},
		collection: "/macpools",
	},
	qos:        {namedBy: "name", usual: args{"datacenter_id": "local.datacenter"}, collection: "/datacenters/${local.datacenter}/qoss"},
	cpuProfile: {namedBy: "name", usual: args{"cluster_id": "local.cluster"}, collection: "/cpuprofiles", holds: []string{"qos"}},

	datacenter: {namedBy: "name", collection: "/datacenters", mustBeEmpty: true},
	cluster: {
		namedBy: "name", usual: args{"datacenter_id": "local.datacenter"},
		collection: "/clusters", holds: []string{"data_center", "mac_pool"}, mustBeEmpty: true,
	},
	domain: {
		namedBy: "name", usual: args{"format_on_destroy": "true"},
		collection: "/storagedomains", holds: []string{"data_centers/data_center"}, mustBeEmpty: true,
	},
	host: {
		namedBy: "name", usual: args{"address": "local.spare_host1", "root_password_wo": "local.password"},
		collection: "/hosts", holds: []string{"cluster"},
	},
	bond:        {usual: args{"name": `"bond0"`, "mode": `"active-backup"`, "members": `["eth1", "eth2"]`}},
	hostNetwork: {usual: args{"interface": `"eth1"`}},

	sdnNetwork:      {ofSDN: true, namedBy: "name", usual: args{"cluster_ids": "[local.cluster]"}},
	subnet:          {ofSDN: true, namedBy: "name", usual: args{"cidr": `"192.0.2.0/24"`, "gateway_ip": `"192.0.2.1"`}},
	securityGroup:   {ofSDN: true, namedBy: "name"},
	rule:            {ofSDN: true, usual: args{"direction": `"ingress"`, "protocol": `"tcp"`}},
	router:          {ofSDN: true, namedBy: "name"},
	routerInterface: {ofSDN: true},
	balancer: {
		ofSDN: true, namedBy: "name",
		usual: args{"ip_address": `"192.0.2.210"`, "port": "80", "members": `[{ ip_address = "10.0.0.10", port = 80 }]`},
	},
	nat: {
		ofSDN: true, namedBy: "name",
		usual: args{"type": `"snat"`, "external_ip": `"192.0.2.200"`, "logical_ip": `"10.0.0.0/24"`},
	},
}

const attachedDisks, domainsOfDisk = "disk_attachments/disk_attachment", "storage_domains/storage_domain"

func diskKind(usual args) kind {
	return kind{
		namedBy: "alias", usual: usual.and(args{"storage_domain_id": "local.data"}),
		collection: "/disks?search=alias%3D${local.prefix}*", holds: []string{"disk_profile", "quota", domainsOfDisk},
		shown: map[string]string{"size": "provisioned_size", "description": "description"},
	}
}
