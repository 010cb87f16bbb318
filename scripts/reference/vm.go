package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"terraform-provider-zvirt/resources"
	"terraform-provider-zvirt/schema"
)

// subjects has each attribute of zvirt_vm that a manifest can set, in the order of the page.
var subjects = []struct{ title, names string }{
	{"Name and source", "name cluster_id template_id clone source_vm_id source_snapshot_id " +
		"description comment tags keep_other_tags quota_id"},
	{"CPU and memory", "memory maximum_memory guaranteed_memory memory_ballooning " +
		"cpu_sockets cpu_cores cpu_threads cpu_mode cpu_profile_id instance_type_id"},
	{"Disks", "disk disk_attachment cdrom_id stateless"},
	{"Network", "nic keep_other_nics wait_for_ip wait_for_ip_timeout"},
	{"Guest and boot", "initialization os_type bios_type boot_order tpm_enabled time_zone"},
	{"Power and restarts", "power_state restart_policy restart_group shutdown_timeout force_stop timeouts"},
	{"Placement and high availability", "placement_policy_affinity placement_policy_host_ids affinity_group_ids affinity_label_ids " +
		"high_availability high_availability_priority lease_storage_domain_id resume_behaviour"},
	{"Tuning", "vm_type cpu_pinning cpu_pinning_policy numa_nodes hugepages io_threads custom_properties"},
	{"Consoles and devices", "graphics serial_console sound usb rng_source watchdog host_devices"},
	{"Deleting", "delete_protected permanently restore"},
}

func vmAttributes() schema.Fields {
	for _, kind := range resources.Catalog().Resources {
		if kind.TypeName() == "zvirt_vm" {
			return kind.Object().Attributes()
		}
	}
	return nil
}

// arrangeVM replaces the page's lists of required and optional attributes with the table of restarts and a list for each subject.
func arrangeVM(page string, attributes schema.Fields) (string, error) {
	const first, next = "## Schema\n", "### Read-Only\n"
	head, rest, _ := strings.Cut(page, first)
	lists, tail, found := strings.Cut(rest, next)
	if !found {
		return "", errors.New("tfplugindocs has changed its headings")
	}
	entries := map[string]string{}
	for line := range strings.Lines(lists) {
		if entry, isEntry := strings.CutPrefix(line, "- `"); isEntry {
			name, _, _ := strings.Cut(entry, "`")
			entries[name] = line
		}
	}
	for _, a := range attributes {
		if a.Unset == schema.Required {
			entries[a.Name] = strings.Replace(entries[a.Name], ")", ", Required)", 1)
		}
	}

	var text strings.Builder
	text.WriteString(head + restartTable(attributes) + first)
	text.WriteString("\nAn attribute is optional unless it says Required. " +
		"[Reading the reference](../index.md#reading-the-reference) explains the closing sentences.\n\n")
	for _, subject := range subjects {
		text.WriteString("### " + subject.title + "\n\n")
		for name := range strings.FieldsSeq(subject.names) {
			if entries[name] == "" {
				return "", fmt.Errorf("scripts/reference/vm.go names %s twice, or zvirt_vm lacks it", name)
			}
			text.WriteString(entries[name])
			delete(entries, name)
		}
		text.WriteString("\n")
	}
	if len(entries) > 0 {
		return "", fmt.Errorf("add %v to a subject in scripts/reference/vm.go", slices.Sorted(maps.Keys(entries)))
	}
	return text.String() + next + tail, nil
}

// restartTable has a row for each closing sentence that warns, in bold, of a restart or a replacement.
func restartTable(attributes schema.Fields) string {
	rows := map[schema.Change][]string{}
	collectChanges(rows, attributes, "", schema.InPlace)
	table := "## What restarts the VM\n\n| On a running VM | Attributes |\n|---|---|\n"
	for _, change := range slices.Sorted(maps.Keys(rows)) {
		if strings.Contains(string(change), "**") {
			table += fmt.Sprintf("| %s | %s |\n", strings.TrimSuffix(string(change), "."), strings.Join(rows[change], ", "))
		}
	}
	return table + "\nNothing else restarts the VM, unless it is [stateless](../guides/restarts.md#stateless-vms). " +
		"Where a change may need a restart, the attribute's entry says when.\n" +
		"With [`restart_policy`](../guides/restarts.md) you can let a change wait for the next boot, or forbid restarts.\n" +
		"A restart for placement or for a disk cannot wait.\n\n"
}

// collectChanges leaves out a nested attribute that changes as the one around it does.
func collectChanges(rows map[schema.Change][]string, attributes schema.Fields, prefix string, around schema.Change) {
	for _, a := range attributes {
		change := cmp.Or(a.DescribedChange(), around)
		if a.Unset != schema.Computed && change != around {
			rows[change] = append(rows[change], "`"+prefix+a.Name+"`")
		}
		if a.Nested() != nil {
			collectChanges(rows, a.Nested().Attributes(), prefix+a.Name+".", change)
		}
	}
}
