package mocks

// The ids that attributes refer to are those of these blocks, so that the mock objects fit together.
var referents = map[string]string{
	"base_template_id": "data.zvirt_template", "cluster_id": "data.zvirt_cluster", "datacenter_id": "data.zvirt_datacenter",
	"disk_profile_id": "zvirt_disk_profile", "engine_network_id": "data.zvirt_network", "gateway_network_id": "data.zvirt_sdn_network",
	"host_id": "data.zvirt_host", "network_id": "data.zvirt_network", "zvirt_subnet.network_id": "data.zvirt_sdn_network",
	"principal_id": "data.zvirt_user", "quota_id": "zvirt_quota", "storage_domain_id": "data.zvirt_storage_domain",
	"subnet_id": "data.zvirt_subnet", "template_id": "data.zvirt_template", "vnic_profile_id": "data.zvirt_vnic_profile",
	"disk_ids": "data.zvirt_disk", "subnet_ids": "data.zvirt_subnet", "port_id": "port", "vm_id": "data.zvirt_vm",
	"cpu_profile_id": "data.zvirt_cpu_profile", "snapshot_id": "zvirt_snapshot", "object_id": "data.zvirt_datacenter",
	"router_id": "data.zvirt_router", "vnic_profile_ids": "data.zvirt_vnic_profile",
}

// keys name the one element of each read-only map.
var keys = map[string]string{"disks": "boot", "nic": "nic1"}

// values holds, in HCL, what the engine would choose. TYPE.NAME comes before NAME.
var values = map[string]string{
	"imported": "false", "name": `"mock"`, "alias": `"mock"`, "description": `""`, "comment": `""`,

	"architecture": `"x86_64"`, "version": `"4.7"`, "local": "false", "quota_mode": `"disabled"`,
	"address": `"host-01.example.com"`, "cpus": "64", "zvirt_host.memory": "274877906944", "status": `"up"`,
	"available": "1099511627776", "used": "0", "storage_type": `"nfs"`, "zvirt_storage_domain.type": `"data"`,

	"memory": "1073741824", "maximum_memory": "4294967296", "guaranteed_memory": "1073741824", "memory_ballooning": "true",
	"cpu_sockets": "1", "cpu_cores": "1", "cpu_threads": "1", "io_threads": "1", "os_type": `"other_linux"`, "vm_type": `"server"`,
	"bios_type": `"q35_ovmf"`, "time_zone": `"Etc/GMT"`, "boot_order": `["hd"]`, "power_state": `"up"`, "clone": "false",
	"high_availability": "false", "high_availability_priority": "1", "delete_protected": "false",
	"resume_behaviour": `"auto_resume"`, "placement_policy_affinity": `"migratable"`,
	"source_vm_id": "null", "source_snapshot_id": "null", "sgio": `"filtered"`, "restart_pending": "[]", "planned_restart": "null",
	"ip_addresses": `["192.0.2.10", "2001:db8::10"]`, "ipv4_address": `"192.0.2.10"`, "ipv6_address": `"2001:db8::10"`,
	"mac": `"56:6f:00:00:00:01"`, "interface": `"virtio"`, "synced": "true",
	"zvirt_template.status": `"ok"`, "version_number": "1", "version_name": `"base version"`, "disk_aliases": `["boot"]`,
	"zvirt_recycle_bin.type": `"vm"`, "former_name": `"mock"`, "recycled_at": `"2025-01-01T00:00:00Z"`,
	"zvirt_snapshot.status": `"ok"`, "date": `"2025-01-01T00:00:00Z"`, "priority": "1",

	"size": "10737418240", "format": `"cow"`, "sparse": "true", "shareable": "false", "backup": `"none"`, "content_type": `"data"`,
	"zvirt_disk.status": `"ok"`, "zvirt_image.status": `"ok"`, "wipe_after_delete": "false",
	"sha256": `"0000000000000000000000000000000000000000000000000000000000000000"`,

	"mtu": "1500", "vlan_id": "null", "physical_network": "null", "network_name": `"mock"`, "network_filter": `"vdsm-no-mac-spoofing"`,
	"cidr": `"192.0.2.0/24"`, "gateway_ip": `"192.0.2.1"`, "dns_server": `"192.0.2.53"`, "ip_address": `"192.0.2.1"`,
	"zvirt_router.gateway_ip": `"198.51.100.2"`, "ip": `"198.51.100.2"`, "mac_address": `"56:6f:00:00:00:02"`, "ethertype": `"IPv4"`,
	"defects": "null", "vdsm_name": `"mock"`, "protocol": `"tcp"`, "port": "443",

	"zvirt_qos.type": `"network"`, "allow_duplicates": "false", "made_here": "true", "power_management": "true", "in_sync": "true",
	"ipv4_boot_protocol": `"static"`, "zvirt_host_network.ipv4_address": `"192.0.2.11/24"`, "ipv4_gateway": `"192.0.2.1"`,
	"ipv6_boot_protocol": `"none"`, "zvirt_host_network.ipv6_address": "null", "ipv6_gateway": "null",
	"zvirt_host_network.interface": `"eth1"`, "mode": `"802.3ad"`, "members": `["eth2", "eth3"]`, "options": `{ miimon = "100" }`,
	"zvirt_storage_domain.status": `"active"`,

	"administrative": "false", "directory": `"internal-authz"`, "full_name": `"mock@internal-authz"`,
	"principal_name": `"mock@internal-authz"`,
}
