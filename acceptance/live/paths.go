package live

import (
	"regexp"
	"strings"
)

// passing matches the paths of a VM that are not settings: they tell of its present run, or of its guest.
var passing = regexp.MustCompile(`^(` + strings.Join([]string{
	`start_time`, `stop_time`, `stop_reason`, `status_detail`, `host`, `run_once`, `next_run_configuration_exists`,
	`creation_time`, // the engine cuts it to whole seconds when it restores a snapshot
	`display/(address|port|secure_port|certificate)`, `fqdn`, `guest_operating_system`, `guest_time_zone`,
	`nics/[^/]+/reported_devices`, `disks/\*/logical_name`, `disks/\*/disk/(actual_size|total_size|image_id|status)`,
}, "|") + `)/`)

// shownAt says where the API shows each attribute of a VM, and what the engine derives from it.
// A plan that changes the attribute may change these paths, and no others.
var shownAt = map[string]string{
	"name":                       "name",
	"description":                "description",
	"comment":                    "comment",
	"restart_group":              "comment",
	"tags":                       "tags",
	"quota_id":                   "quota",
	"cluster_id":                 "cluster cpu_profile",
	"power_state":                "status current_cd",
	"memory":                     "memory",
	"maximum_memory":             "memory_policy/max",
	"guaranteed_memory":          "memory_policy/guaranteed",
	"memory_ballooning":          "memory_policy/ballooning",
	"cpu_sockets":                "cpu/topology/sockets",
	"cpu_cores":                  "cpu/topology/cores",
	"cpu_threads":                "cpu/topology/threads",
	"cpu_mode":                   "cpu/mode",
	"io_threads":                 "io/threads",
	"os_type":                    "os/type small_icon large_icon",
	"vm_type":                    "type",
	"bios_type":                  "bios/type",
	"time_zone":                  "time_zone",
	"boot_order":                 "os/boot",
	"cdrom_id":                   "cdroms current_cd",
	"serial_console":             "console",
	"tpm_enabled":                "tpm_enabled",
	"custom_properties":          "custom_properties",
	"high_availability":          "high_availability/enabled",
	"high_availability_priority": "high_availability/priority",
	"lease_storage_domain_id":    "lease",
	"resume_behaviour":           "storage_error_resume_behaviour",
	"delete_protected":           "delete_protected",
	"placement_policy_affinity":  "placement_policy/affinity",
	"placement_policy_host_ids":  "placement_policy/hosts",
	"affinity_group_ids":         "affinity_groups",

	"nic.id":              "nics/*",
	"nic.interface":       "nics/*/interface",
	"nic.linked":          "nics/*/linked",
	"nic.mac":             "nics/*/mac",
	"nic.plugged":         "nics/*/plugged",
	"nic.vnic_profile_id": "nics/*/vnic_profile",

	"disk_attachment.disk_id":           "disks",
	"disk_attachment.active":            "disks/*/active",
	"disk_attachment.bootable":          "disks/*/bootable",
	"disk_attachment.interface":         "disks/*/interface",
	"disk_attachment.read_only":         "disks/*/read_only",
	"disk_attachment.size":              "disks/*/disk/provisioned_size",
	"disk_attachment.backup":            "disks/*/disk/backup",
	"disk_attachment.storage_domain_id": "disks/*/disk/storage_domains disks/*/disk/disk_profile",

	"initialization.host_name":           "initialization/host_name",
	"initialization.domain":              "initialization/domain domain",
	"initialization.timezone":            "initialization/timezone",
	"initialization.user_name":           "initialization/user_name",
	"initialization.password":            "initialization/root_password",
	"initialization.password_wo_version": "initialization/root_password",
	"initialization.authorized_ssh_keys": "initialization/authorized_ssh_keys",
	"initialization.custom_script":       "initialization/custom_script",
	"initialization.dns_servers":         "initialization/dns_servers",
	"initialization.dns_search":          "initialization/dns_search",
	"initialization.nic_configuration":   "initialization/nic_configurations",
	"initialization.windows_license_key": "initialization/windows_license_key",
	"initialization.org_name":            "initialization/org_name",
	"initialization.active_directory_ou": "initialization/active_directory_ou",
	"initialization.input_locale":        "initialization/input_locale",
	"initialization.ui_language":         "initialization/ui_language",
	"initialization.system_locale":       "initialization/system_locale",
	"initialization.user_locale":         "initialization/user_locale",
}
