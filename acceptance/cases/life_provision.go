package cases

// These lives have a data center of their own, so that they can harm nothing else.
const (
	// GivenDataCenter is zvirt_datacenter.own.
	GivenDataCenter = `resource "zvirt_datacenter" "own" { name = "${local.prefix}site" }
`
	// GivenCluster adds zvirt_cluster.own.
	GivenCluster = GivenDataCenter + `resource "zvirt_cluster" "own" {
		name          = "${local.prefix}site"
		datacenter_id = zvirt_datacenter.own.id
		cpu_type      = "Intel Nehalem Family"
	}
`
	// GivenHost adds zvirt_host.own.
	GivenHost = GivenCluster + `resource "zvirt_host" "own" {
		name       = "${local.prefix}host"
		address    = local.spare_host1
		cluster_id = zvirt_cluster.own.id
	}
`
	// GivenVLAN is zvirt_network.vlan, in that cluster.
	GivenVLAN = `resource "zvirt_network" "vlan" {
		name          = "${local.prefix}vlan"
		datacenter_id = zvirt_datacenter.own.id
		vlan_id       = local.vlan
		cluster_ids   = [zvirt_cluster.own.id]
	}
`
	onOwnSite = `
		datacenter_id     = zvirt_datacenter.own.id
		host_id           = zvirt_host.own.id
		format_on_destroy = true`
	statusPath = "/datacenters/${zvirt_datacenter.own.id}/storagedomains/${self.id}"
)

var provisionLives = []Life{{
	Type: "zvirt_datacenter", Name: "raised", Path: "/datacenters/${self.id}", Administrator: true,
	Steps: []Step{{`
		name                  = "${local.prefix}east"
		compatibility_version = "4.6"`,
		Facts{"name": "${local.prefix}east", "version/minor": "6", "local": "false"},
	}, {`
		name                  = "${local.prefix}west"
		comment               = "Западный"
		compatibility_version = "4.7"
		quota_mode            = "audit"`,
		Facts{"name": "${local.prefix}west", "comment": "Западный", "version/minor": "7", "quota_mode": "audit"},
	}},
}, {
	Type: "zvirt_cluster", Name: "policies changed one by one", Path: "/clusters/${self.id}", Administrator: true,
	Given: GivenDataCenter,
	Common: `
		name          = "${local.prefix}main"
		datacenter_id = zvirt_datacenter.own.id`,
	Steps: []Step{{`
		fencing                    = false
		fencing_skip_if_hosts_lost = 75
		migration_bandwidth        = 500`,
		Facts{"fencing_policy/enabled": "false", "fencing_policy/skip_if_connectivity_broken/threshold": "75",
			"migration/bandwidth/custom_value": "500", "cpu/type": ""},
	}, {`
		cpu_type                       = "Intel Cascadelake Server Family"
		bios_type                      = "q35_sea_bios"
		scheduling_policy              = "evenly_distributed"
		memory_overcommit              = 150
		migration_policy               = "post_copy"
		fencing_skip_if_storage_active = true`,
		Facts{"fencing_policy/enabled": "false", "fencing_policy/skip_if_sd_active/enabled": "true",
			"fencing_policy/skip_if_connectivity_broken/enabled": "false", "migration/bandwidth/assignment_method": "auto",
			"memory_policy/over_commit/percent": "150", "memory_policy/transparent_hugepages/enabled": "false",
			"scheduling_policy/@id": "20d25257-b4bd-4589-92a6-c4c5c5d3fd1a", "bios_type": "q35_sea_bios"},
	}},
}, {
	Type: "zvirt_host", Name: "fenced and moved", Path: "/hosts/${self.id}", Administrator: true,
	Related: map[string]string{"agents": "/hosts/${self.id}/fenceagents"},
	Given: GivenCluster + `resource "zvirt_cluster" "next" {
		name          = "${local.prefix}next"
		datacenter_id = zvirt_datacenter.own.id
		cpu_type      = "Intel Nehalem Family"
	}`,
	Common: `
		name    = "${local.prefix}host"
		address = local.spare_host1`,
	Steps: []Step{{`
		cluster_id   = zvirt_cluster.own.id
		fence_agents = [{
			type = "ipmilan", address = "192.0.2.61", username = "admin", password_wo = local.password
			port = 623, options = { lanplus = "1" }
		}]`,
		Facts{"status": "up", "power_management/enabled": "true"},
	}, {`
		cluster_id   = zvirt_cluster.next.id
		comment      = "Стойка 7"
		spm_priority = 2`,
		Facts{"status": "up", "cluster/@id": "${zvirt_cluster.next.id}", "spm/priority": "2", "power_management/enabled": "false"},
	}, {`
		cluster_id = zvirt_cluster.next.id
		state      = "maintenance"`,
		Facts{"status": "maintenance"},
	}},
}, {
	Type: "zvirt_host_bond", Name: "grown", Path: "/hosts/${self.host_id}/nics/${self.id}", Administrator: true,
	ImportID: "${self.host_id}/bond0", Given: GivenHost,
	Common: `
		host_id = zvirt_host.own.id
		name    = "bond0"`,
	Steps: []Step{{`
		mode    = "active-backup"
		members = ["eth1", "eth2"]`,
		Facts{"name": "bond0", "bonding/options/option/value": "100,1"},
	}, {`
		mode    = "802.3ad"
		members = ["eth1", "eth2", "eth3"]
		options = { miimon = "50" }`,
		Facts{"bonding/options/option/value": "50,4"},
	}},
}, {
	Type: "zvirt_host_network", Name: "addressed and moved", Administrator: true,
	Path: "/hosts/${self.host_id}/networkattachments/${self.id}", ImportID: "${self.host_id}/${self.network_id}",
	Given: GivenHost + GivenVLAN,
	Common: `
		host_id    = zvirt_host.own.id
		network_id = zvirt_network.vlan.id`,
	Steps: []Step{{`
		interface          = "eth1"
		ipv4_boot_protocol = "static"
		ipv4_address       = "192.0.2.5/24"`,
		Facts{"in_sync": "true", addresses: "192.0.2.5"},
	}, {`
		interface          = "eth2"
		ipv4_boot_protocol = "static"
		ipv4_address       = "192.0.2.5/24"
		ipv6_boot_protocol = "static"
		ipv6_address       = "2001:db8::5/64"`,
		Facts{"in_sync": "true", addresses: "192.0.2.5,2001:db8::5"},
	}},
}, {
	Type: "zvirt_storage_domain", Name: "on NFS", Path: "/storagedomains/${self.id}", Administrator: true,
	Related: map[string]string{"attached": statusPath}, Given: GivenHost, Touches: []string{"zvirt_datacenter.own"},
	Common: onOwnSite + `
		nfs = { address = local.spare_nfs, path = "${local.spare_path}/first" }`,
	Steps: []Step{{`
		name = "${local.prefix}files"`,
		Facts{"storage/path": "${local.spare_path}/first", "attached/status": "active"},
	}, {`
		name                      = "${local.prefix}archive"
		warning_low_space_percent = 25
		nfs_version               = "v4_2"
		state                     = "maintenance"`,
		Facts{"name": "${local.prefix}archive", "warning_low_space_indicator": "25", "storage/nfs_version": "v4_2",
			"attached/status": "maintenance"},
	}, {`
		name        = "${local.prefix}archive"
		nfs_version = "v4_2"`,
		Facts{"attached/status": "active"},
	}},
}, {
	Type: "zvirt_storage_domain", Name: "on more LUNs", Path: "/storagedomains/${self.id}", Administrator: true,
	Given: GivenHost, Touches: []string{"zvirt_datacenter.own"},
	Common: onOwnSite + `
		name = "${local.prefix}luns"`,
	Steps: []Step{{`
		iscsi = { address = local.spare_portal, target = local.spare_target, lun_ids = [local.spare_lun1] }`,
		Facts{luns: "${local.spare_lun1}"},
	}, {`
		iscsi = { address = local.spare_portal, target = local.spare_target, lun_ids = [local.spare_lun1, local.spare_lun2] }`,
		Facts{luns: "${local.spare_lun1},${local.spare_lun2}"},
	}},
}, {
	Type: "zvirt_network", Name: "given roles", Path: "/networks/${self.id}", Administrator: true,
	Related: map[string]string{"attached": "/clusters/${zvirt_cluster.own.id}/networks/${self.id}"},
	Given:   GivenCluster, Touches: []string{"zvirt_cluster.own"},
	Common: `
		name          = "${local.prefix}roles"
		datacenter_id = zvirt_datacenter.own.id
		cluster_ids   = [zvirt_cluster.own.id]`,
	Steps: []Step{
		{`migration_cluster_ids = [zvirt_cluster.own.id]`, Facts{"attached/usages/usage": "vm,migration"}},
		{`display_cluster_ids = [zvirt_cluster.own.id]`, Facts{"attached/usages/usage": "vm,display"}},
	},
}}

const (
	addresses = "ip_address_assignments/ip_address_assignment/ip/address"
	luns      = "storage/volume_group/logical_units/logical_unit/@id"
)
