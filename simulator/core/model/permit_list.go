package model

import (
	"strconv"

	"terraform-provider-zvirt/simulator/wire"
)

// PermitEntry is a permit as the API shows it.
type PermitEntry struct {
	ID             int
	Name           Permit
	Administrative bool
}

// Element returns the permit's body.
func (p PermitEntry) Element() *wire.Element {
	e := &wire.Element{Name: "permit", ID: strconv.Itoa(p.ID)}
	return e.Set("name", string(p.Name)).Set("administrative", strconv.FormatBool(p.Administrative))
}

// AllPermits are the real engine's, with its ids.
var AllPermits = []PermitEntry{
	{1, "create_vm", false}, {2, "delete_vm", false}, {3, "edit_vm_properties", false}, {5, "change_vm_cd", false},
	{6, "migrate_vm", false}, {7, "connect_to_vm", false}, {8, "import_export_vm", true},
	{9, "configure_vm_network", false}, {10, "configure_vm_storage", false}, {11, "move_vm", false},
	{12, "manipulate_vm_snapshots", false}, {13, "reconnect_to_vm", false},
	{14, "change_vm_custom_properties", true}, {15, "edit_admin_vm_properties", true},
	{16, "create_instance", false}, {17, "reboot_vm", false}, {18, "stop_vm", false}, {19, "shut_down_vm", false},
	{21, "hibernate_vm", false}, {22, "run_vm", false}, {23, "reset_vm", false}, {100, "create_host", true},
	{101, "edit_host_configuration", true}, {102, "delete_host", true}, {103, "manipulate_host", true},
	{104, "configure_host_network", true}, {200, "create_template", false}, {201, "edit_template_properties", false},
	{202, "delete_template", false}, {203, "copy_template", false}, {204, "configure_template_network", false},
	{205, "edit_admin_template_properties", true}, {300, "create_vm_pool", false},
	{301, "edit_vm_pool_configuration", false}, {302, "delete_vm_pool", false},
	{303, "vm_pool_basic_operations", false}, {400, "create_cluster", true},
	{401, "edit_cluster_configuration", true}, {402, "delete_cluster", true},
	{403, "configure_cluster_network", true}, {404, "assign_cluster_network", true}, {500, "manipulate_users", true},
	{501, "manipulate_roles", true}, {502, "manipulate_permissions", false},
	{503, "add_users_and_groups_from_directory", false}, {504, "edit_profile", false},
	{600, "create_storage_domain", true}, {601, "edit_storage_domain_configuration", true},
	{602, "delete_storage_domain", true}, {603, "manipulate_storage_domain", true},
	{700, "create_storage_pool", true}, {701, "delete_storage_pool", true},
	{702, "edit_storage_pool_configuration", true}, {703, "configure_storage_pool_network", true},
	{704, "create_storage_pool_network", true}, {705, "delete_storage_pool_network", true},
	{800, "configure_engine", true}, {900, "configure_quota", true}, {901, "consume_quota", false},
	{1000, "create_gluster_volume", true}, {1001, "manipulate_gluster_volume", true},
	{1002, "delete_gluster_volume", true}, {1003, "manipulate_gluster_hook", true},
	{1004, "manipulate_gluster_service", true}, {1100, "create_disk", false}, {1101, "attach_disk", false},
	{1102, "edit_disk_properties", false}, {1103, "configure_disk_storage", false}, {1104, "delete_disk", false},
	{1105, "configure_scsi_generic_io", true}, {1106, "access_image_storage", false},
	{1107, "disk_live_storage_migration", false}, {1108, "sparsify_disk", false}, {1109, "reduce_disk", true},
	{1110, "backup_disk", true}, {1203, "configure_network_vnic_profile", true},
	{1204, "create_network_vnic_profile", true}, {1205, "delete_network_vnic_profile", true}, {1300, "login", false},
	{1301, "tag_management", true}, {1302, "bookmark_management", true},
	{1303, "event_notification_management", true}, {1304, "audit_log_management", true},
	{1400, "inject_external_events", true}, {1500, "inject_external_tasks", true},
	{1550, "manipulate_affinity_groups", true}, {1560, "configure_storage_disk_profile", true},
	{1561, "create_storage_disk_profile", true}, {1562, "delete_storage_disk_profile", true},
	{1563, "attach_disk_profile", false}, {1660, "create_mac_pool", true}, {1661, "edit_mac_pool", true},
	{1662, "delete_mac_pool", true}, {1663, "configure_mac_pool", true}, {1664, "connect_to_serial_console", false},
	{1665, "delete_cpu_profile", true}, {1666, "update_cpu_profile", true}, {1667, "create_cpu_profile", true},
	{1668, "assign_cpu_profile", true},
}
