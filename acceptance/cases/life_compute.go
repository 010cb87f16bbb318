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
)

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
	Type: "zvirt_vm", Name: "recycled and restored", Path: vmPath,
	Common: LinuxVM,
	Steps: []Step{
		{`permanently = false`, Facts{"status": "up"}},
		{Removed, Facts{"status": "down"}},
		{`cpu_cores = 2`, Facts{"name": "${local.prefix}web", "status": "up", "cpu/topology/cores": "2"}},
	},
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
	Given: `
		resource "zvirt_vm" "builder" {
			name        = "${local.prefix}builder"
			cluster_id  = local.cluster
			template_id = local.linux
			power_state = "down"
			` + Impatient + `
		}`,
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
	Type: "zvirt_affinity_group", Name: "given hosts", Administrator: true,
	Path:     "/clusters/${local.cluster}/affinitygroups/${self.id}",
	ImportID: "${self.cluster_id}/${self.id}",
	Common:   `cluster_id = local.cluster`,
	Steps: []Step{{`
		name     = "${local.prefix}apart"
		vms_rule = { affinity = "negative" }`,
		Facts{"name": "${local.prefix}apart", "vms_rule/enabled": "true", "vms_rule/positive": "false",
			"vms_rule/enforcing": "false", "hosts_rule/enabled": "false"},
	}, {`
		name       = "${local.prefix}near"
		vms_rule   = { affinity = "positive", enforcing = true }
		hosts_rule = { affinity = "positive" }
		host_ids   = [local.host1]`,
		Facts{"name": "${local.prefix}near", "vms_rule/positive": "true", "vms_rule/enforcing": "true",
			"hosts_rule/enabled": "true", "hosts_rule/positive": "true", "hosts/host/@id": "${local.host1}"},
	}},
}}
