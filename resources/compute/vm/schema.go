package vm

import (
	"slices"
	"strings"

	"terraform-provider-zvirt/resources/format"
	"terraform-provider-zvirt/resources/lifecycle"
	"terraform-provider-zvirt/schema"
)

var declared = lifecycle.Declare("A virtual machine, with its NICs and its own disks. "+
	"The plan says when a change needs a restart, and no apply restarts the VM otherwise.", func(m *Model) schema.Fields {
	return slices.Concat(m.naming(), m.hardware(), m.tuning(), m.availability(), m.parts(), m.conduct(), m.Attributes("VM"), m.facts())
})

var attr = declared.Fields

func (m *Model) naming() schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Name, "name", "The name, unique in the data center.", schema.Required, live, format.Name(64)),
		schema.Attr(&m.ClusterID, "cluster_id", "The cluster. The VM can move to another one of its data center.",
			schema.Required, restart, schema.Described(whileOff), schema.UUID),
		schema.Attr(&m.TemplateID, "template_id", "The template that the VM is made from. A new VM needs this or `source_vm_id`.",
			schema.Inherited, schema.Replace, schema.UUID),
		schema.Attr(&m.SourceVMID, "source_vm_id",
			"A VM to copy, with all its disks except shareable ones and LUNs. It may be running. "+
				"It is needed only at creation, so you can delete it afterwards.", schema.Inherited, schema.Replace, schema.UUID),
		schema.Attr(&m.SourceSnapshotID, "source_snapshot_id", "A snapshot of `source_vm_id` to copy instead of its present state.",
			schema.Inherited, schema.Replace, schema.UUID),
		schema.Attr(&m.Clone, "clone", "Whether the template's disks are copied in full. "+
			"Otherwise the VM gets thin copies, which depend on the template. With `source_vm_id` it is always `true`.",
			schema.Default(false), schema.Replace),
		schema.Attr(&m.Description, "description", "A description.", schema.Unmanaged, live, format.Description(255)),
		schema.Attr(&m.Comment, "comment", "Free text.", schema.Unmanaged, live, schema.Text, schema.MaxLength(64<<10),
			schema.Satisfies(isUnmarked, "must not end in the mark of a restart group, or in "+restartMark+"; set restart_group instead")),
		schema.Attr(&m.Tags, "tags", "The names of existing tags. Other tags are removed, unless `keep_other_tags` is set. "+
			"Needs an administrator.", schema.Unmanaged, live, format.Name(50)),
		schema.Attr(&m.KeepOtherTags, "keep_other_tags", "Whether tags that `tags` has never named are left alone, "+
			"such as those of a backup tool. Turning it on removes no tag; turning it off removes the others.",
			schema.Default(false), schema.StateOnly, schema.Described(live)),
		schema.Attr(&m.QuotaID, "quota_id", "The quota that the VM counts against. "+
			"Its own disks stay in the quota that it was created with.", schema.Inherited, live, schema.UUID),
	}
}

var memorySize = schema.Satisfies(func(size int64) bool { return size%format.MiB == 0 && format.MiB <= size && size <= 64<<40 },
	"must be a number of bytes that is a whole number of MiB, up to 64 TiB, such as 4 * 1024 * 1024 * 1024")

func (m *Model) hardware() schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Memory, "memory", "The memory in bytes. "+
			"It grows without a restart in steps of 128 MiB, up to the `maximum_memory` that the VM started with, "+
			"unless the VM has huge pages.",
			schema.Inherited, hotPlug, memorySize),
		schema.Attr(&m.MaximumMemory, "maximum_memory", "How far `memory` can grow without a restart, in bytes. "+
			"A new VM that sets only `memory` gets four times that. "+
			"While it is not set, the provider raises it whenever `memory` passes it.",
			schema.Inherited, restart, memorySize),
		schema.Attr(&m.GuaranteedMemory, "guaranteed_memory",
			"The memory that the host never takes back, in bytes. "+
				"While it is not set, the provider lowers it whenever `memory` falls below it.",
			schema.Inherited, live, memorySize),
		schema.Attr(&m.Ballooning, "memory_ballooning", "Whether the host can take back unused memory.", schema.Inherited, restart),
		schema.Attr(&m.Sockets, "cpu_sockets",
			"The number of CPU sockets. They are added without a restart if `os_type` allows it, and on Linux also removed. "+
				"With `cpu_pinning_policy`, a change needs a restart.",
			schema.Inherited, hotPlug, schema.Between(1, 10000)),
		schema.Attr(&m.Cores, "cpu_cores", "The cores in each socket.", schema.Inherited, restart, schema.Between(1, 254)),
		schema.Attr(&m.Threads, "cpu_threads", "The threads in each core.", schema.Inherited, restart, schema.Between(1, 8)),
		schema.Attr(&m.CPUMode, "cpu_mode", "Whether the guest sees the cluster's CPU model or the host's own.",
			schema.OneOf(customCPU, "host_passthrough"), schema.Inherited, restart),
		schema.Attr(&m.CPUProfileID, "cpu_profile_id", "A CPU profile of the cluster, which limits the VM's CPU time.",
			schema.Inherited, live, schema.UUID),
		schema.Attr(&m.InstanceTypeID, "instance_type_id", "An instance type, which sets the memory, CPUs, I/O threads, ballooning, "+
			"high availability and `placement_policy_affinity`. Removing the line keeps those values, and needs no restart.",
			schema.Unmanaged, whileOff, schema.UUID),
		schema.Attr(&m.IOThreads, "io_threads", "The number of threads for disk I/O.", schema.Inherited, restart, schema.Between(0, 127)),
		schema.Attr(&m.OSType, "os_type", "The engine's name for the guest's system, "+
			"such as `rhel_9x64` or `windows_2019x64`. It also chooses between cloud-init and Sysprep. "+
			"`windows_2022` and `windows_11` need `tpm_enabled`.",
			schema.Inherited, live, schema.Matches(`\w{1,100}`,
				"must be the engine's name for a system, such as other_linux, rhel_9x64 or windows_2022")),
		schema.Attr(&m.VMType, "vm_type", "What the VM is tuned for.",
			schema.OneOf("desktop", "server", "high_performance"), schema.Inherited, restart),
		schema.Attr(&m.BIOSType, "bios_type", "The chipset and firmware.",
			schema.OneOf("i440fx_sea_bios", "q35_sea_bios", "q35_ovmf", "q35_secure_boot"), schema.Inherited, restart),
		schema.Attr(&m.TimeZone, "time_zone", "The zone of the hardware clock: `Europe/Moscow`, or for Windows `Russian Standard Time`.",
			schema.Inherited, restart, schema.Matches(`[ -~]{1,40}`, `must be a zone such as "Europe/Moscow" or "Russian Standard Time"`)),
		schema.Attr(&m.BootOrder, "boot_order", "The devices to boot from, in order.",
			schema.OneOf("hd", "cdrom", "network"), schema.Inherited, restart),
		schema.Attr(&m.CDROMID, "cdrom_id", "The CD: the id of an ISO disk, or the name of a file on an ISO domain.",
			schema.Unmanaged, live,
			schema.Satisfies(func(id string) bool {
				return id == "" || schema.IsUUID(id) || strings.HasSuffix(strings.ToLower(id), ".iso")
			},
				"must be the id of an ISO disk, or a file name that ends in .iso"),
			schema.Canonical(lowerIfUUID)),
		schema.Attr(&m.SerialConsole, "serial_console", "Whether the VM has a serial console.", schema.Unmanaged, restart),
		schema.Attr(&m.TPM, "tpm_enabled", "Whether the VM has a TPM, which needs UEFI. "+
			"Turning it off destroys the keys in it.", schema.Unmanaged, restart),
		schema.Attr(&m.CustomProperties, "custom_properties",
			"All of the VM's custom properties. The engine must define each key.", schema.Unmanaged, restart,
			schema.Text, schema.Matches(`[^;]+`, `must not be empty or hold ";", which the engine cannot store`)),
	}
}

func (m *Model) availability() schema.Fields {
	return schema.Fields{
		schema.Attr(&m.HighAvailability, "high_availability",
			"Whether the engine restarts the VM after a crash or the loss of its host.", schema.Unmanaged, live),
		schema.Attr(&m.Priority, "high_availability_priority", "Which VMs the engine restarts first: the highest, from 0 to 100.",
			schema.Inherited, live, schema.Between(0, 100)),
		schema.Attr(&m.LeaseDomainID, "lease_storage_domain_id", "The data domain that holds the VM's lease. "+
			"Needs `high_availability`. From the next start, `resume_behaviour` is `kill`.",
			schema.Unmanaged, live, schema.UUID),
		schema.Attr(&m.ResumeBehaviour, "resume_behaviour", "What happens to a VM that a storage error has paused.",
			schema.OneOf("auto_resume", "leave_paused", resumeKill), schema.Inherited, restart),
		schema.Attr(&m.DeleteProtected, "delete_protected",
			"Whether a plan that destroys or replaces the VM fails.", schema.Unmanaged, live),
		schema.Attr(&m.Affinity, "placement_policy_affinity", "Whether the VM may migrate. "+
			"Pinning it away from the host that it runs on needs a restart. Needs an administrator.",
			schema.OneOf("migratable", "user_migratable", pinned), schema.Inherited, live, schema.Described(hotPlug)),
		schema.Attr(&m.HostIDs, "placement_policy_host_ids", "The hosts that the VM prefers or, if pinned, must run on. "+
			"A change needs a restart if it pins the VM away from its host, or if the VM has `host_devices`. Needs an administrator.",
			schema.Unmanaged, live, schema.Described(hotPlug), schema.UUID),
		schema.Attr(&m.AffinityGroupIDs, "affinity_group_ids", "All affinity groups of the VM. "+
			"It joins them before its first start.", schema.Unmanaged, live, schema.UUID),
		schema.Attr(&m.LabelIDs, "affinity_label_ids", "All affinity labels of the VM. It gets them before its first start. "+
			"Needs an administrator.", schema.Unmanaged, live, schema.UUID),
	}
}

func (m *Model) parts() schema.Fields {
	return schema.Fields{
		schema.Attr(&m.NICs, "nic", "The VM's NICs, by name. Other NICs are removed, so a VM without `nic` has none, "+
			"unless `keep_other_nics` is set. A key that names a NIC of the template manages that NIC.",
			nicSchema, schema.Empty, live),
		schema.Attr(&m.KeepOtherNICs, "keep_other_nics", "Whether NICs that `nic` has never named are left alone, "+
			"the template's among them. Turning it on removes no NIC; turning it off removes the others.",
			schema.Default(false), schema.StateOnly, schema.Described(live)),
		schema.Attr(&m.DiskMap, "disk", "The VM's own disks, by alias. A key that names a disk of the template manages that disk, "+
			"and any other makes a new one. An apply does not change a disk that no key names. "+
			"These disks, and all others that came with the template, are deleted with the VM. "+
			"A disk on `virtio` or `virtio_scsi` is added without a restart. "+
			"[Disks of a VM](../guides/disks.md) has examples.", entrySchema, hotPlug),
		schema.Attr(&m.Attachments, "disk_attachment", "A disk that came with the template, by `alias`, or an existing one, by `disk_id`. "+
			"Removing a block never deletes a disk. Disks that no block names are left alone. "+
			"A disk on `virtio` or `virtio_scsi` is attached without a restart. "+
			"A plan prints an edited block as removed and added; the data stays, and `disks` shows what changes.",
			attachmentSchema, schema.Block, schema.KeyedBy(attachmentAttr.Alias, attachmentAttr.DiskID), hotPlug),
		schema.Attr(&m.Initialization, "initialization", "What cloud-init or Sysprep does at the first boot. "+
			"A later change is stored, but the guest does not run it by itself.",
			initializationSchema, schema.Block, live),
	}
}

func (m *Model) conduct() schema.Fields {
	return schema.Fields{
		schema.Attr(&m.PowerState, "power_state", "Whether the VM runs. A new VM without it is started.",
			schema.OneOf(up, down), schema.Inherited, schema.Described("A change starts the VM or shuts it down.")),
		schema.Attr(&m.RestartPolicy, "restart_policy", "What to do when a change needs a restart: `auto` restarts, "+
			"`defer` lets the change wait for the next boot, and `never` fails the plan. "+
			"Going back to `auto` restarts the VM if an apply has left changes waiting.",
			schema.OneOf(restartAuto, restartDefer, restartNever), schema.Default(restartAuto),
			schema.StateOnly, schema.Described(hotPlug)),
		schema.Attr(&m.RestartGroup, "restart_group", "VMs that share a group are restarted or replaced one at a time, "+
			"and not while another member is down. The provider adds the group's name to the VM's comment on the engine.",
			schema.StateOnly, schema.Described(live), format.Name(64)),
		schema.Attr(&m.ShutdownTimeout, "shutdown_timeout", "How long the guest gets to shut down.",
			schema.Default("5m"), schema.StateOnly, schema.Duration),
		schema.Attr(&m.ForceStop, "force_stop", "Whether to cut the power of a guest that is still up after `shutdown_timeout`. "+
			"Otherwise the apply fails, and the guest keeps running.",
			schema.Default(false), schema.StateOnly),
		schema.Attr(&m.WaitForIP, "wait_for_ip",
			"After a start, wait until the guest agent reports an address of this kind on one of the VM's NICs.",
			schema.OneOf("ipv4", "ipv6", "any"), schema.StateOnly),
		schema.Attr(&m.WaitForIPTimeout, "wait_for_ip_timeout",
			"How long `wait_for_ip` waits. 10 minutes if unset.", schema.StateOnly, schema.Duration),
	}
}

func (m *Model) facts() schema.Fields {
	return schema.Fields{
		schema.Attr(&m.Status, "status",
			"The engine's status, such as `up` or `down`, or `tainted` after a failed create.", schema.Computed),
		schema.Attr(&m.HostID, "host_id", "The host that the VM runs on. Only administrators see it.", schema.Computed),
		schema.Attr(&m.IPAddresses, "ip_addresses", "The addresses that the guest reports for the VM's NICs: "+
			"IPv4 first, then by NIC name with those of `nic` first, without link-local ones. "+
			"It is empty whenever the guest reports none, so use `ipv4_address` rather than an index.", schema.Computed),
		schema.Attr(&m.IPv4Address, "ipv4_address", "The IPv4 address of the first NIC in `nic`, in order of name. "+
			"If `nic` is empty, a NIC that `keep_other_nics` kept is used. It is the NIC's `fixed_ip`, or else what the guest last "+
			"reported, or null. Of several addresses, one from `nic_configuration` comes first, and then the one already in the state.",
			schema.Computed),
		schema.Attr(&m.IPv6Address, "ipv6_address", "As `ipv4_address`, for IPv6.", schema.Computed),
		schema.Attr(&m.Disks, "disks", "The VM's own disks, by alias: those copied from the template or from `source_vm_id`, "+
			"and those that `disk` has made. Only these are deleted with the VM.", nativeDiskSchema, schema.Computed),
		schema.Attr(&m.RestartPending, "restart_pending", "The attributes whose new values wait for the next start.", schema.Computed),
		schema.Attr(&m.PlannedRestart, "planned_restart", "The number of the latest planned restart and the attributes that cause it, "+
			"as in `2: cpu_cores, memory`. It changes exactly when an update restarts the VM. "+
			"It is unknown if the restart depends on a value that is not known yet.", schema.Computed),
	}
}

func lowerIfUUID(text string) string {
	if schema.IsUUID(text) {
		return strings.ToLower(text)
	}
	return text
}
