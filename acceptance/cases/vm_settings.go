package cases

const (
	leased   = "high_availability = true\nlease_storage_domain_id = local.data"
	uefi     = `bios_type = "q35_ovmf"`
	pinned   = `placement_policy_affinity = "pinned"`
	onHost1  = `placement_policy_host_ids = [local.host1]`
	property = `custom_properties = { sndbuf = "0" }`

	keepsNICs, keepsTags = `keep_other_nics = true`, `keep_other_tags = true`

	// The paths of the template's boot disk, and of the VM's spare disk.
	boot  = "disks/${local.boot}/"
	spare = "disks/OWN_ALIAS/"
	// added is the path of a disk that the disk map makes.
	added = "disks/OWN_NAME-added/"

	labels, parameter      = "affinity_labels/affinity_label/@id", "network_filter_parameters/network_filter_parameter/"
	pin, node0             = "cpu/cpu_tune/vcpu_pins/vcpu_pin/", "numa_nodes/0/"
	protocols, deviceNames = "graphics_consoles/graphics_console/protocol", "host_devices/host_device/name"
)

func bootDisk(lines ...string) string {
	return Block("disk_attachment", `alias = local.boot`, Lines(lines...))
}

func spareDisk(lines ...string) string {
	return Block("disk_attachment", `disk_id = OWN_DISK`, Lines(lines...))
}

// Settings give each attribute of a VM a value. They hold for a VM that is made with After, and for one that
// changes to it, running or off.
var Settings = []Change{
	{Attribute: "name", After: `name = "OWN_NAME-renamed"`, Shows: Facts{"name": "OWN_NAME-renamed"}},
	{Attribute: "description", After: `description = "Шлюз"`,
		Shows: Facts{"description": "Шлюз"}, Removed: Facts{"description": ""}},
	{Attribute: "comment", After: `comment = "№ 1 — «да» <a> & b"`,
		Shows: Facts{"comment": "№ 1 — «да» <a> & b"}, Removed: Facts{"comment": ""}},
	{Attribute: "tags", Before: `tags = [local.tag_a]`, After: `tags = [local.tag_b]`, Administrator: true,
		Shows: Facts{"tags/tag/name": "${local.tag_b}"}, Removed: Facts{"tags/tag/name": ""}},
	{Attribute: "quota_id", After: `quota_id = local.quota`, Administrator: true,
		Shows: Facts{"quota/@id": "${local.quota}"}},
	{Attribute: "cluster_id", After: `cluster_id = local.secondary`, Cost: Downtime,
		Shows: Facts{"cluster/@id": "${local.secondary}"}},
	{Attribute: "template_id", After: "template_id = local.blank\nboot_order = [\"network\"]", Cost: Replacement,
		Shows: Facts{"template/@id": "${local.blank}", boot + "@id": ""}},
	{Attribute: "clone", After: `clone = true`, Cost: Replacement,
		Shows: Facts{"template/@id": "${local.blank}", "original_template/@id": "${local.linux}"}},

	{Attribute: "memory", After: `memory = 2 * local.GiB`, Shows: Facts{"memory": "${2 * local.GiB}"}},
	{Attribute: "maximum_memory", After: `maximum_memory = 8 * local.GiB`, Cost: Restart,
		Shows: Facts{"memory_policy/max": "${8 * local.GiB}"}},
	{Attribute: "guaranteed_memory", After: `guaranteed_memory = local.GiB / 2`,
		Shows: Facts{"memory_policy/guaranteed": "${local.GiB / 2}"}},
	{Attribute: "memory_ballooning", After: `memory_ballooning = false`, Cost: Restart,
		Shows: Facts{"memory_policy/ballooning": "false"}},
	{Attribute: "cpu_sockets", After: `cpu_sockets = 4`, Shows: Facts{"cpu/topology/sockets": "4"}},
	{Attribute: "cpu_profile_id", After: `cpu_profile_id = local.cpu_profile`, Administrator: true,
		Shows: Facts{"cpu_profile/@id": "${local.cpu_profile}"}},
	{Attribute: "instance_type_id", After: `instance_type_id = local.small`, Cost: Downtime,
		Shows:   Facts{"instance_type/@id": "${local.small}", "memory": "${2 * local.GiB}", "nics": "nic1"},
		Removed: Facts{"instance_type/@id": "", "memory": "${2 * local.GiB}"}},
	{Attribute: "cpu_cores", After: `cpu_cores = 2`, Cost: Restart, Shows: Facts{"cpu/topology/cores": "2"}},
	{Attribute: "cpu_threads", After: `cpu_threads = 2`, Cost: Restart, Shows: Facts{"cpu/topology/threads": "2"}},
	{Attribute: "cpu_mode", After: `cpu_mode = "host_passthrough"`, Cost: Restart,
		Shows: Facts{"cpu/mode": "host_passthrough"}},
	{Attribute: "io_threads", After: `io_threads = 0`, Cost: Restart, Shows: Facts{"io/threads": "0"}},
	{Attribute: "os_type", After: `os_type = "other_linux"`, Shows: Facts{"os/type": "other_linux"}},
	{Attribute: "vm_type", After: `vm_type = "desktop"`, Cost: Restart, Shows: Facts{"type": "desktop"}},
	{Attribute: "bios_type", After: `bios_type = "q35_secure_boot"`, Cost: Restart,
		Shows: Facts{"bios/type": "q35_secure_boot"}},
	{Attribute: "time_zone", After: `time_zone = "Europe/Moscow"`, Cost: Restart,
		Shows: Facts{"time_zone/name": "Europe/Moscow"}},
	{Attribute: "boot_order", After: `boot_order = ["cdrom", "hd"]`, Cost: Restart,
		Shows: Facts{"os/boot/devices/device": "cdrom,hd"}},
	{Attribute: "cdrom_id", After: `cdrom_id = local.iso`,
		Shows: Facts{"cdroms/cdrom/file/@id": "${local.iso}"}, Running: Facts{"current_cd": "${local.iso}"},
		Removed: Facts{"cdroms/cdrom/file/@id": "", "current_cd": ""}},
	{Attribute: "serial_console", After: `serial_console = true`, Cost: Restart,
		Shows: Facts{"console/enabled": "true"}, Removed: Facts{"console/enabled": "false"}},
	{Attribute: "tpm_enabled", Before: uefi, After: Lines(uefi, `tpm_enabled = true`), Cost: Restart,
		Shows: Facts{"tpm_enabled": "true"}, Removed: Facts{"tpm_enabled": "false"}},
	{Attribute: "custom_properties", After: property, Cost: Restart, Administrator: true,
		Shows:   Facts{"custom_properties/custom_property/name": "sndbuf", "custom_properties/custom_property/value": "0"},
		Removed: Facts{"custom_properties/custom_property/name": ""}},

	{Attribute: "cpu_pinning", Before: onHost1, After: Lines(onHost1, `cpu_pinning = { 0 = "1-3,^2" }`), Cost: Restart, Administrator: true,
		Shows:   Facts{pin + "vcpu": "0", pin + "cpu_set": "1-3,^2", "cpu_pinning_policy": "manual"},
		Removed: Facts{pin + "vcpu": "", "cpu_pinning_policy": "none"}},
	{Attribute: "cpu_pinning_policy", After: `cpu_pinning_policy = "dedicated"`, Cost: Restart, Administrator: true, Alone: true,
		Shows: Facts{"cpu_pinning_policy": "dedicated"}, Removed: Facts{"cpu_pinning_policy": "none"}},
	{Attribute: "numa_nodes", Before: onHost1, Cost: Downtime, Administrator: true,
		After: Lines(onHost1, `numa_nodes = [{ cpus = [0], memory = local.GiB, host_nodes = [1], tune_mode = "strict" }]`),
		Shows: Facts{node0 + "memory": "1024", node0 + "cpu/cores/core/index": "0", node0 + "numa_node_pins/numa_node_pin/index": "1",
			node0 + "numa_tune_mode": "strict"},
		Removed: Facts{node0 + "memory": ""}},
	{Attribute: "hugepages", After: `hugepages = 2 * 1024 * 1024`, Cost: Restart, Administrator: true, Alone: true,
		Shows:   Facts{"custom_properties/custom_property/name": "hugepages", "custom_properties/custom_property/value": "2048"},
		Removed: Facts{"custom_properties/custom_property/name": ""}},
	{Attribute: "host_devices", Before: onHost1, After: Lines(onHost1, `host_devices = [local.host_device]`), Cost: Downtime,
		Administrator: true, Shows: Facts{deviceNames: "${local.host_device}"}, Removed: Facts{deviceNames: ""}},
	{Attribute: "watchdog", After: `watchdog = { action = "reset", model = "i6300esb" }`, Cost: Downtime,
		Shows: Facts{"watchdogs/watchdog/action": "reset"}, Removed: Facts{"watchdogs/watchdog/action": ""}},
	{Attribute: "rng_source", Before: `rng_source = "none"`, After: `rng_source = "urandom"`, Cost: Restart,
		Shows: Facts{"rng_device/source": "urandom"}, Removed: Facts{"rng_device/source": ""}},
	{Attribute: "graphics", After: `graphics = ["vnc", "spice"]`, Cost: Downtime,
		Shows: Facts{protocols: "spice,vnc"}, Removed: Facts{protocols: "vnc"}},
	{Attribute: "sound", Before: `sound = false`, After: `sound = true`, Cost: Restart,
		Shows: Facts{"soundcard_enabled": "true"}, Removed: Facts{"soundcard_enabled": "false"}},
	{Attribute: "usb", After: `usb = true`, Cost: Restart, Shows: Facts{"usb/enabled": "true"}, Removed: Facts{"usb/enabled": "false"}},
	{Attribute: "stateless", After: `stateless = true`, Cost: Restart, Alone: true,
		Shows: Facts{"stateless": "true"}, Removed: Facts{"stateless": "false"}},

	{Attribute: "high_availability", After: `high_availability = true`,
		Shows: Facts{"high_availability/enabled": "true"}, Removed: Facts{"high_availability/enabled": "false"}},
	{Attribute: "high_availability_priority", After: `high_availability_priority = 50`,
		Shows: Facts{"high_availability/priority": "50"}},
	{Attribute: "lease_storage_domain_id", After: leased, Alone: true,
		Shows: Facts{"lease/storage_domain/@id": "${local.data}"}, Removed: Facts{"lease/storage_domain/@id": ""}},
	{Attribute: "resume_behaviour", After: `resume_behaviour = "leave_paused"`, Cost: Restart,
		Shows: Facts{"storage_error_resume_behaviour": "leave_paused"}},
	{Attribute: "delete_protected", After: `delete_protected = true`,
		Shows: Facts{"delete_protected": "true"}, Removed: Facts{"delete_protected": "false"}},
	{Attribute: "placement_policy_affinity", After: `placement_policy_affinity = "user_migratable"`, Administrator: true,
		Shows: Facts{"placement_policy/affinity": "user_migratable"}},
	{Attribute: "placement_policy_host_ids", After: onHost1, Administrator: true,
		Shows:   Facts{"placement_policy/hosts/host/@id": "${local.host1}"},
		Removed: Facts{"placement_policy/hosts/host/@id": ""}},
	{Attribute: "affinity_group_ids", After: `affinity_group_ids = [local.affinity_group]`, Administrator: true,
		Shows: Facts{"affinity_groups/@id": "${local.affinity_group}"}, Removed: Facts{"affinity_groups/@id": ""}},
	{Attribute: "affinity_label_ids", After: `affinity_label_ids = [local.label]`, Administrator: true,
		Shows: Facts{labels: "${local.label}"}, Removed: Facts{labels: ""}},

	{Attribute: "nic", After: `nic = {
			nic1 = { vnic_profile_id = local.profile, mac = "OWN_MAC", interface = "e1000e", linked = false }
			nic2 = { vnic_profile_id = local.profile, plugged = false, filter_parameters = [{ name = "IP", value = "192.0.2.10" }] }
		}`,
		Shows: Facts{"nics": "nic1,nic2", "nics/nic1/mac/address": "OWN_MAC", "nics/nic1/interface": "e1000e",
			"nics/nic1/linked": "false", "nics/nic1/plugged": "true",
			"nics/nic2/vnic_profile/@id": "${local.profile}", "nics/nic2/plugged": "false",
			"nics/nic2/" + parameter + "value": "192.0.2.10"},
		Removed: Facts{"nics": ""}},
	{Attribute: "disk", Administrator: true, Alone: true, After: `disk = { "OWN_NAME-added" = {
			size = local.GiB, storage_domain_id = local.data, format = "cow", sparse = false, backup = "incremental"
			interface = "virtio_scsi", active = true, bootable = false, read_only = true, pass_discard = true, uses_scsi_reservation = false
			disk_profile_id = local.disk_profile, on_removal = "delete"
		} }`,
		Shows: Facts{added + "disk/provisioned_size": "${local.GiB}", added + "disk/sparse": "false", added + "active": "true",
			added + "disk/backup": "incremental", added + "read_only": "true", added + "pass_discard": "true",
			added + "disk/disk_profile/@id": "${local.disk_profile}"},
		Removed: Facts{added + "@id": "", boot + "active": "true"}},
	{Attribute: "disk_attachment", Variant: "native",
		After: bootDisk(`size = local.boot_size + local.GiB`, `backup = "incremental"`, `bootable = true`),
		Shows: Facts{boot + "disk/provisioned_size": "${local.boot_size + local.GiB}", boot + "bootable": "true",
			boot + "disk/backup": "incremental"},
		Removed: Facts{boot + "disk/provisioned_size": "${local.boot_size + local.GiB}", boot + "active": "true"}},
	{Attribute: "disk_attachment", Variant: "moved", Before: `clone = true`, Administrator: true, Alone: true,
		After: Lines(`clone = true`, bootDisk(`storage_domain_id = local.block`)),
		Shows: Facts{boot + "disk/storage_domains/storage_domain/@id": "${local.block}"}},
	{Attribute: "disk_attachment", Variant: "existing",
		After: spareDisk(`interface = "virtio_scsi"`, `read_only = true`, `active = false`, `pass_discard = true`,
			`uses_scsi_reservation = true`),
		Shows: Facts{spare + "interface": "virtio_scsi", spare + "read_only": "true", spare + "active": "false",
			spare + "pass_discard": "true", spare + "uses_scsi_reservation": "true"},
		Removed: Facts{spare + "@id": "", boot + "active": "true"}},
	cloudInit, sysprep,

	{Attribute: "power_state", Before: `power_state = "up"`, After: `power_state = "down"`, Cost: PowerOff,
		Shows: Facts{"status": "down"}},
	{Attribute: "power_state", Variant: "up", Before: `power_state = "down"`, After: `power_state = "up"`, Cost: PowerOn,
		Shows: Facts{"status": "up"}},
	{Attribute: "restart_group", After: `restart_group = "OWN_NAME"`,
		Running: Facts{"comment": "[restart-group:OWN_NAME]"}, Removed: Facts{"comment": ""}},
	// The engine holds none of the rest, so the VM must stay as it is.
	{Attribute: "restart_policy", Before: `restart_policy = "never"`, After: `restart_policy = "defer"`},
	{Attribute: "shutdown_timeout", After: `shutdown_timeout = "90s"`},
	{Attribute: "keep_other_nics", After: keepsNICs},
	{Attribute: "keep_other_tags", After: keepsTags},
	{Attribute: "force_stop", Before: `force_stop = false`, After: `force_stop = true`},
	{Attribute: "wait_for_ip", After: `wait_for_ip = "any"`},
	{Attribute: "wait_for_ip_timeout", After: `wait_for_ip_timeout = "1m"`},
	{Attribute: "permanently", After: `permanently = false`},
	{Attribute: "restore", After: `restore = false`},
	{Attribute: "timeouts", After: `timeouts = { create = "1h", update = "1h", delete = "1h" }`},
}
