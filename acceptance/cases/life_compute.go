package cases

// Impatient is in each VM of a life. It does not wait long for a guest whose shutdown has failed.
const Impatient = `shutdown_timeout = "15s"`

// LinuxVM is the body of a running VM.
const LinuxVM = `
	name             = "${local.prefix}web"
	cluster_id       = local.cluster
	template_id      = local.linux
	` + Impatient + "\n"

const (
	givenVM = `resource "zvirt_vm" "web" {` + LinuxVM + "}\n"
	vmPath  = "/vms/${self.id}"
	ownData = "disks/${local.prefix}data/"
	ownLogs = "disks/${local.prefix}logs/"
	desk    = "vms/${local.prefix}desk-"

	templateDisk = "disk_attachments/disk_attachment/disk/"
)

const givenBuilder = `
	resource "zvirt_vm" "builder" {
		name        = "${local.prefix}builder"
		cluster_id  = local.cluster
		template_id = local.linux
		power_state = "down"
		` + Impatient + `
	}`

var computeLives = []Life{{
	Type: "zvirt_vm", Name: "with every device, changed live", Path: vmPath, Administrator: true,
	Given:  GivenDisk,
	Common: LinuxVM,
	Steps: []Step{{`
		memory      = 2 * local.GiB
		tags        = [local.tag_a]
		wait_for_ip = "ipv4"
		nic         = { nic1 = { vnic_profile_id = local.profile } }
		disk_attachment {
			alias = local.boot
			size  = local.boot_size + 2 * local.GiB
		}
		initialization {
			host_name           = "web"
			password_wo         = local.password
			password_wo_version = 1
			nic_configuration {
				name    = "eth9"
				address = "192.0.2.10"
				netmask = "24"
			}
		}`,
		Facts{"status": "up", "memory": "${2 * local.GiB}", "tags/tag/name": "${local.tag_a}", "nics": "nic1",
			boot + "disk/provisioned_size": "${local.boot_size + 2 * local.GiB}",
			guest + "root_password":        masked, guestNIC + "ip/netmask": "255.255.255.0"},
	}, {`
		memory      = 3 * local.GiB
		cpu_sockets = 2
		description = "Сервер"
		nic         = { nic2 = { vnic_profile_id = local.profile } }
		disk_attachment { disk_id = zvirt_disk.data.id }`,
		Facts{"memory": "${3 * local.GiB}", "cpu/topology/sockets": "2", "description": "Сервер", "nics": "nic2",
			"tags/tag/name": "", guest + "host_name": "", "disks/${local.prefix}data/active": "true"},
	}},
}, {
	Type: "zvirt_vm", Name: "restarted, deferred and stopped", Path: vmPath,
	Common: LinuxVM,
	Steps: []Step{{``, Facts{"status": "up"}}, {`
		cpu_cores      = 2
		serial_console = true`,
		Facts{"status": "up", "cpu/topology/cores": "2", "console/enabled": "true"},
	}, {`
		cpu_cores      = 4
		serial_console = false
		restart_policy = "defer"`,
		Facts{"cpu/topology/cores": "2", "next_run_configuration_exists": "true"},
	}, {`
		power_state = "down"`,
		Facts{"status": "down", "cpu/topology/cores": "4", "console/enabled": "false"},
	}},
}, {
	Type: "zvirt_vm", Name: "with disks that come and go", Path: vmPath, Recycles: true,
	Common: LinuxVM,
	Steps: []Step{{`
		disk = { "${local.prefix}data" = { size = local.GiB } }`,
		Facts{ownData + "active": "true", ownData + "disk/" + domain: "${local.data}"},
	}, {`
		disk = { "${local.prefix}logs" = { size = local.GiB, on_removal = "delete" } }`,
		Facts{ownData + "@id": "", ownLogs + "active": "true"},
	}, {`
		disk = { "${local.prefix}data" = { size = 2 * local.GiB } }`,
		Facts{ownData + "active": "true", ownData + "disk/provisioned_size": "${2 * local.GiB}", ownLogs + "@id": ""},
	}},
}, {
	Type: "zvirt_vm", Name: "tuned, and plain again", Path: vmPath, Administrator: true,
	Common: LinuxVM,
	Steps: []Step{{Lines(tuned, `
		watchdog = { action = "reset" }
		graphics = []`),
		Facts{"status": "up", "numa_nodes/1/memory": "512", pin + "cpu_set": "2", "watchdogs/watchdog/action": "reset", protocols: ""},
	}, {`
		cpu_sockets = 1
		graphics    = ["vnc"]`,
		Facts{"status": "up", node0 + "memory": "", pin + "cpu_set": "", "watchdogs/watchdog/action": "", protocols: "vnc"},
	}},
}, {
	Type: "zvirt_vm", Name: "recycled and restored", Path: vmPath,
	Common: LinuxVM,
	Steps: []Step{
		{`permanently = false`, Facts{"status": "up"}},
		{Removed, Facts{"status": "down"}},
		{`cpu_cores = 2`, Facts{"name": "${local.prefix}web", "status": "up", "cpu/topology/cores": "2"}},
	},
}, {
	Type: "zvirt_vm", Name: "copied from a running VM", Path: vmPath,
	Given: givenVM, Touches: []string{"zvirt_vm.web"},
	Common: `
		name         = "${local.prefix}copy"
		cluster_id   = local.cluster
		source_vm_id = zvirt_vm.web.id
		` + Impatient,
	Steps: []Step{{`
		memory = 2 * local.GiB
		disk   = { (local.boot) = { size = local.boot_size + local.GiB } }
		initialization {
			custom_script_wo         = "#cloud-config\n# ${local.password}\n"
			custom_script_wo_version = 1
		}`,
		Facts{"status": "up", "template/@id": "${local.blank}", "memory": "${2 * local.GiB}",
			boot + "disk/provisioned_size": "${local.boot_size + local.GiB}",
			guest + "custom_script":        "#cloud-config\n# ${local.password}\n"},
	}},
}, {
	Type: "zvirt_vm", Name: "copied from a snapshot", Path: vmPath,
	Given: givenBuilder + `
		resource "zvirt_snapshot" "clean" {
			vm_id       = zvirt_vm.builder.id
			description = "clean"
		}`,
	Common: `
		name               = "${local.prefix}copy"
		cluster_id         = local.cluster
		source_vm_id       = zvirt_vm.builder.id
		source_snapshot_id = zvirt_snapshot.clean.id
		power_state        = "down"
		` + Impatient,
	Steps: []Step{{`
		disk = { (local.boot) = { format = "raw", storage_domain_id = local.data2 } }`,
		Facts{boot + "disk/format": "raw", boot + "disk/" + domain: "${local.data2}"},
	}},
}, {
	Type: "zvirt_snapshot", Name: "of a running VM", Path: "/vms/${self.vm_id}/snapshots/${self.id}",
	ImportID: "${self.vm_id}/${self.id}",
	Given:    givenVM,
	Touches:  []string{"zvirt_vm.web"},
	Steps: []Step{{`
		vm_id       = zvirt_vm.web.id
		description = "До обновления"`,
		Facts{"description": "До обновления", "snapshot_type": "regular", "snapshot_status": "ok",
			"persist_memorystate": "false"},
	}},
}, {
	Type: "zvirt_template", Name: "sealed and renamed", Path: "/templates/${self.id}", Administrator: true,
	Given: givenBuilder,
	Common: `
		vm_id = zvirt_vm.builder.id
		seal  = true`,
	Steps: []Step{{`
		name         = "${local.prefix}gold"
		version_name = "first"`,
		Facts{"name": "${local.prefix}gold", "version/version_name": "first", "status": "ok"},
	}, {`
		name        = "${local.prefix}golden"
		description = "Эталон"`,
		Facts{"name": "${local.prefix}golden", "version/version_name": "first", "description": "Эталон"},
	}},
}, {
	Type: "zvirt_template", Name: "with a disk on two domains", Path: "/templates/${self.id}?follow=disk_attachments.disk",
	Administrator: true,
	Given:         givenBuilder,
	Common: `
		name  = "${local.prefix}gold"
		vm_id = zvirt_vm.builder.id`,
	Steps: []Step{{`
		disk = { (local.boot) = { format = "raw", sparse = true, storage_domain_ids = [local.data, local.data2] } }`,
		Facts{templateDisk + "format": "raw", templateDisk + domain: `${local.data}${local.data2 == local.data ? "" : ",${local.data2}"}`},
	}, {`
		description = "moved"
		disk        = { (local.boot) = { format = "raw", sparse = true, storage_domain_ids = [local.data2] } }`,
		Facts{templateDisk + domain: "${local.data2}"},
	}},
}, {
	Type: "zvirt_vm_pool", Name: "grown and shrunk", Path: "/vmpools/${self.id}", Administrator: true,
	Related: map[string]string{"vms": "/vms?search=pool%3D${self.name}"},
	Common: `
		name        = "${local.prefix}desk"
		cluster_id  = local.cluster
		template_id = local.linux`,
	Steps: []Step{
		{`size = 1`, Facts{"size": "1", "type": "automatic", desk + "1/status": "down"}},
		{"size = 2\nmax_per_user = 2\ndescription = \"Столы\"",
			Facts{"max_user_vms": "2", "description": "Столы", desk + "2/status": "down"}},
		{`size = 1`, Facts{"size": "1", "max_user_vms": "1", desk + "1/status": "down", desk + "2/status": ""}},
	},
}, {
	Type: "zvirt_affinity_label", Name: "put on a host", Path: "/affinitylabels/${self.id}", Administrator: true,
	Related: map[string]string{"hosts": "/affinitylabels/${self.id}/hosts"},
	Steps: []Step{{`name = "${local.prefix}gpu"`, Facts{"name": "${local.prefix}gpu", "hosts/@id": ""}}, {`
		name     = "${local.prefix}fast"
		host_ids = [local.host1]`,
		Facts{"name": "${local.prefix}fast", "hosts/@id": "${local.host1}"},
	}},
}, {
	Type: "zvirt_affinity_group", Name: "given hosts", Administrator: true,
	Path:     "/clusters/${local.cluster}/affinitygroups/${self.id}",
	ImportID: "${self.cluster_id}/${self.id}",
	Common:   `cluster_id = local.cluster`,
	Steps: []Step{{`
		name     = "${local.prefix}apart"
		vms_rule = { affinity = "negative" }
		vm_label_ids = [local.label]`,
		Facts{"name": "${local.prefix}apart", "vm_labels/affinity_label/@id": "${local.label}",
			"vms_rule/enabled": "true", "vms_rule/positive": "false",
			"vms_rule/enforcing": "false", "hosts_rule/enabled": "false"},
	}, {`
		name       = "${local.prefix}near"
		vms_rule   = { affinity = "positive", enforcing = true }
		hosts_rule = { affinity = "positive" }
		host_ids   = [local.host1]
		host_label_ids = [local.label]`,
		Facts{"vm_labels/affinity_label/@id": "", "host_labels/affinity_label/@id": "${local.label}",
			"name": "${local.prefix}near", "vms_rule/positive": "true", "vms_rule/enforcing": "true",
			"hosts_rule/enabled": "true", "hosts_rule/positive": "true", "hosts/host/@id": "${local.host1}"},
	}},
}}
