package model

// Permit is the right to one group of actions.
type Permit string

const (
	Read                     Permit = "" // needs only that the entity is seen
	Login                    Permit = "login"
	CreateVM                 Permit = "create_vm"
	DeleteVM                 Permit = "delete_vm"
	EditVMProperties         Permit = "edit_vm_properties"
	EditAdminVMProperties    Permit = "edit_admin_vm_properties"
	ChangeVMCustomProperties Permit = "change_vm_custom_properties"
	OperateVM                Permit = "vm_basic_operations"
	ChangeVMCD               Permit = "change_vm_cd"
	MigrateVM                Permit = "migrate_vm"
	ConfigureVMNetwork       Permit = "configure_vm_network"
	ConfigureVMStorage       Permit = "configure_vm_storage"
	ManipulateVMSnapshots    Permit = "manipulate_vm_snapshots"
	CreateTemplate           Permit = "create_template"
	EditTemplateProperties   Permit = "edit_template_properties"
	DeleteTemplate           Permit = "delete_template"
	CreateDisk               Permit = "create_disk"
	AttachDisk               Permit = "attach_disk"
	EditDiskProperties       Permit = "edit_disk_properties"
	ConfigureDiskStorage     Permit = "configure_disk_storage"
	DeleteDisk               Permit = "delete_disk"
	AttachDiskProfile        Permit = "attach_disk_profile"
	ConsumeQuota             Permit = "consume_quota"
	ManipulatePermissions    Permit = "manipulate_permissions"
	TagManagement            Permit = "tag_management"
	// Administer stands for the many permits that only administrators hold.
	Administer Permit = "configure_engine"
)
