package cases

// A grant is on the run's own disk, so that it opens nothing else and goes with the disk.
const (
	givenRole = GivenDisk + `data "zvirt_role" "creator" { name = "DiskCreator" }`
	onTheDisk = `
		role_id     = data.zvirt_role.creator.id
		object_type = "disk"
		object_id   = zvirt_disk.data.id`

	quotaPath = "/datacenters/${local.datacenter}/quotas/${self.id}"
)

var grantShows = Facts{"role/@id": "${data.zvirt_role.creator.id}", "disk/@id": "${zvirt_disk.data.id}"}

var siteLives = []Life{{
	Type: "zvirt_network", Name: "moved between clusters", Path: "/networks/${self.id}", Administrator: true,
	Related: map[string]string{
		"first":  "/clusters/${local.cluster}/networks/${self.id}",
		"second": "/clusters/${local.secondary}/networks/${self.id}",
	},
	Common: `
		name          = "${local.prefix}storage"
		datacenter_id = local.datacenter`,
	Steps: []Step{{`
		vlan_id     = local.vlan
		cluster_ids = [local.cluster]`,
		Facts{"name": "${local.prefix}storage", "vlan/@id": "${local.vlan}", "first/required": "false"},
	}, {`
		mtu         = 9000
		cluster_ids = [local.secondary]`,
		Facts{"mtu": "9000", "vlan/@id": "", "second/required": "false",
			"first/@id": `${local.secondary == local.cluster ? self.id : ""}`},
	}},
}, {
	Type: "zvirt_vnic_profile", Name: "renamed", Path: "/vnicprofiles/${self.id}", Administrator: true,
	Common: `network_id = local.network`,
	Steps: []Step{{`
		name = "${local.prefix}plain"`,
		Facts{"name": "${local.prefix}plain", "network/@id": "${local.network}", "port_mirroring": "false"},
	}, {`
		name           = "${local.prefix}mirrored"
		port_mirroring = true`,
		Facts{"name": "${local.prefix}mirrored", "port_mirroring": "true"},
	}},
}, {
	Type: "zvirt_tag", Name: "renamed and moved", Path: "/tags/${self.id}", Administrator: true,
	Given: `resource "zvirt_tag" "parent" { name = "${local.prefix}all" }`,
	Steps: []Step{{`name = "${local.prefix}prod"`, Facts{"name": "${local.prefix}prod"}}, {`
		name        = "${local.prefix}live"
		description = "Рабочие"
		parent_id   = zvirt_tag.parent.id`,
		Facts{"name": "${local.prefix}live", "description": "Рабочие", "parent/@id": "${zvirt_tag.parent.id}"},
	}},
}, {
	Type: "zvirt_quota", Name: "limits changed", Path: quotaPath, Administrator: true,
	Related: map[string]string{"compute": quotaPath + "/quotaclusterlimits", "storage": quotaPath + "/quotastoragelimits"},
	Common: `
		name          = "${local.prefix}team"
		datacenter_id = local.datacenter`,
	Steps: []Step{{`
		vcpu_limit    = 8
		storage_limit = 100 * local.GiB`,
		Facts{"name": "${local.prefix}team", "compute/vcpu_limit": "8", "storage/limit": "100"},
	}, {`
		memory_limit          = 64.5 * local.GiB
		storage_limit         = 200 * local.GiB
		cluster_grace_percent = 30`,
		Facts{"cluster_hard_limit_pct": "30", "compute/vcpu_limit": "-1", "compute/memory_limit": "64.5",
			"storage/limit": "200"},
	}},
}, {
	Type: "zvirt_permission", Name: "for a user", Path: "/permissions/${self.id}", Administrator: true,
	ImportID: "disk/${self.object_id}/${self.id}",
	Given:    givenRole,
	Common:   onTheDisk,
	Steps: []Step{{`
		principal_type = "user"
		principal_id   = local.user`,
		grantShows.And(Facts{"user/@id": "${local.user}"}),
	}},
}, {
	Type: "zvirt_permission", Name: "for a group", Path: "/permissions/${self.id}", Administrator: true,
	ImportID: "disk/${self.object_id}/${self.id}",
	Given:    givenRole,
	Common:   onTheDisk,
	Steps: []Step{{`
		principal_type = "group"
		principal_name = local.group`,
		grantShows.And(Facts{"group/@id": "${self.principal_id}"}),
	}},
}}
