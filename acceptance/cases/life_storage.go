package cases

// GivenDisk is zvirt_disk.data.
const GivenDisk = `
	resource "zvirt_disk" "data" {
		alias             = "${local.prefix}data"
		storage_domain_id = local.data
		size              = local.GiB
	}
`

const (
	diskPath = "/disks/${self.id}"
	domain   = "storage_domains/storage_domain/@id"
	ownQoS   = "qoss/profile-${self.id}/"
)

var storageLives = []Life{{
	Type: "zvirt_disk", Name: "grown, moved and replaced", Path: diskPath, Administrator: true,
	Common: `alias = "${local.prefix}data"`,
	Steps: []Step{{`
		storage_domain_id = local.data
		size              = local.GiB
		description       = "Данные"`,
		Facts{"alias": "${local.prefix}data", domain: "${local.data}", "provisioned_size": "${local.GiB}",
			"description": "Данные", "format": "cow", "status": "ok"},
	}, {`
		storage_domain_id = local.data2
		size              = 2 * local.GiB
		backup            = "incremental"`,
		Facts{domain: "${local.data2}", "provisioned_size": "${2 * local.GiB}", "backup": "incremental",
			"description": "", "status": "ok"},
	}, {`
		storage_domain_id = local.data2
		size              = 2 * local.GiB
		format            = "raw"`,
		Facts{domain: "${local.data2}", "format": "raw", "backup": "none"},
	}},
}, {
	Type: "zvirt_disk", Name: "recycled and restored", Path: diskPath,
	Common: `
		alias             = "${local.prefix}data"
		storage_domain_id = local.data`,
	Steps: []Step{
		{"size = local.GiB\npermanently = false", Facts{"provisioned_size": "${local.GiB}"}},
		{Removed, Facts{"status": "ok"}},
		{`size = 2 * local.GiB`, Facts{"alias": "${local.prefix}data", "provisioned_size": "${2 * local.GiB}"}},
	},
}, {
	Type: "zvirt_disk_attachment", Name: "on a running VM", Path: "/vms/${self.vm_id}/diskattachments/${self.disk_id}",
	ImportID: "${self.vm_id}/${self.disk_id}",
	Given:    givenVM + GivenDisk,
	Common: `
		vm_id   = zvirt_vm.web.id
		disk_id = zvirt_disk.data.id`,
	Steps: []Step{{``, Facts{"active": "true", "interface": "virtio", "read_only": "false"}}, {`
		active    = false
		interface = "virtio_scsi"
		read_only = true`,
		Facts{"active": "false", "interface": "virtio_scsi", "read_only": "true"},
	}},
}, {
	Type: "zvirt_disk_profile", Name: "limited and freed", Path: "/diskprofiles/${self.id}", Administrator: true,
	Related: map[string]string{"qoss": "/datacenters/${local.datacenter}/qoss"},
	Common:  `storage_domain_id = local.data`,
	Steps: []Step{{`
		name   = "${local.prefix}slow"
		iotune = { max_iops = 100 }`,
		Facts{"name": "${local.prefix}slow", "storage_domain/@id": "${local.data}", ownQoS + "max_iops": "100"},
	}, {`
		name   = "${local.prefix}medium"
		iotune = { max_read_iops = 500, max_throughput = local.GiB }`,
		Facts{"name": "${local.prefix}medium", ownQoS + "max_read_iops": "500", ownQoS + "max_throughput": "1024"},
	}, {`
		name = "${local.prefix}medium"`,
		Facts{"qos/@id": "", ownQoS + "@id": ""},
	}},
}, {
	Type: "zvirt_image", Name: "uploaded, renamed and moved", Path: diskPath, Administrator: true,
	Common: `source_file = local.file`,
	Steps: []Step{{`
		alias             = "${local.prefix}base"
		storage_domain_id = local.data`,
		Facts{"alias": "${local.prefix}base", domain: "${local.data}", "format": "raw", "status": "ok"},
	}, {`
		alias             = "${local.prefix}golden"
		description       = "Образ"
		storage_domain_id = local.data2`,
		Facts{"alias": "${local.prefix}golden", domain: "${local.data2}", "description": "Образ"},
	}},
}, {
	Type: "zvirt_lun", Name: "renamed and shared", Path: diskPath, Administrator: true,
	Common: `
		host_id = local.host1
		lun_id  = local.lun`,
	Steps: []Step{{`alias = "${local.prefix}lun"`,
		Facts{"storage_type": "lun", "lun_storage/@id": "${local.lun}", "shareable": "false"}}, {`
		alias       = "${local.prefix}quorum"
		description = "Кворум"
		shareable   = true
		sgio        = "unfiltered"`,
		Facts{"alias": "${local.prefix}quorum", "description": "Кворум", "shareable": "true", "sgio": "unfiltered"},
	}},
}}
