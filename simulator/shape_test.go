package simulator_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"terraform-provider-zvirt/simulator"
	"terraform-provider-zvirt/simulator/wire"
)

// paths lists the elements below e, with "@id" for those that have one.
func paths(e *wire.Element, prefix string, into map[string]bool) map[string]bool {
	if e.ID != "" {
		into[prefix+"@id"] = true
	}
	for _, child := range e.Children {
		into[prefix+child.Name] = true
		paths(child, prefix+child.Name+"/", into)
	}
	return into
}

// difference lists what a has and b lacks, outside the excused elements.
func difference(a, b map[string]bool, excused string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(a)), func(path string) bool {
		isExcused := func(name string) bool { return strings.Contains("/"+path+"/", "/"+name+"/") }
		return b[path] || b[wire.Parent(path)] != a[wire.Parent(path)] || slices.ContainsFunc(strings.Fields(excused), isExcused)
	})
}

func TestResponsesHaveTheShapeOfRealOnes(t *testing.T) {
	dir := os.Getenv("ZVIRT_RECORDINGS")
	if dir == "" {
		t.Skip("ZVIRT_RECORDINGS is not set")
	}
	s := site{start(t, simulator.Options{}), t}
	fleet := s.SeedFleet(2)
	vm := "/vms/" + fleet[0].ID
	s.do("POST", "/vms/"+fleet[1].ID+"/stop", "<action/>")
	s.do("PUT", vm, "<vm><initialization><host_name>a</host_name></initialization></vm>")
	snapshot := s.do("POST", vm+"/snapshots", "<snapshot><description>s</description></snapshot>").ID

	const (
		anything = "*"
		icons    = "large_icon small_icon single_qxl_pci "
		ofVM     = icons + "display/address certificate port secure_port fqdn " +
			"guest_operating_system guest_time_zone rng_device stop_reason " +
			"custom_compatibility_version custom_properties authorized_ssh_keys custom_script " +
			"nic_configurations user_name cloud_init_network_protocol"
		ofDomain = "actions nfs_version supports_discard supports_discard_zeroes_data warning_low_space_indicator"
	)
	for _, c := range []struct {
		recording, path string
		omitted         string // real elements that the simulator leaves out, or that are unset here
		added           string // elements of later engines, or unset in the recording
	}{
		{"vm_up", vm, ofVM, "host_name cpu_pinning_policy"},
		{"vm_up_all_content", vm + "?all_content=true", ofVM, "host_name tpm_enabled cpu_pinning_policy"},
		{"vms_up_and_down", "/vms", ofVM, "ballooning cpu_pinning_policy"},
		{"vm_nics_reported_devices", vm + "/nics", "reported_devices", "synced"},
		{"vm_nics_down", "/vms/" + fleet[1].ID + "/nics", "", "synced"},
		{"vm_reported_devices", vm + "/reporteddevices", "", ""},
		{"vm_disk_attachments_up", vm + "/diskattachments", "", ""},
		{"vm_snapshots", vm + "/snapshots", "vm", "vm"},
		{"vm_snapshot_disks", vm + "/snapshots/" + snapshot + "/disks", "", ""},
		{"disks", "/disks", "qcow_version", ""},
		{"template", "/templates/" + s.IDs.Linux, icons + "actions", "cpu_pinning_policy"},
		{"template_disk_attachments", "/templates/" + s.IDs.Linux + "/diskattachments", "logical_name vm", ""},
		{"networks", "/networks", "external_provider external_provider_physical_network", "port_isolation vdsm_name"},
		{"vnic_profiles", "/vnicprofiles", "", ""},
		{"data_centers", "/datacenters", "mac_pool supported_versions", ""},
		{"clusters", "/clusters", anything, "bios_type"},
		{"hosts", "/hosts", anything, ""},
		{"storage_domains", "/storagedomains", ofDomain, "volume_group"},
		{"data_center_storage_domains", "/datacenters/" + s.IDs.DataCenter + "/storagedomains", ofDomain, "volume_group"},
	} {
		text, err := os.ReadFile(filepath.Join(dir, "recordings", c.recording+".xml"))
		check(t, err)
		recorded, err := wire.Parse(text)
		check(t, err)
		reply := s.do("GET", c.path, "")
		theirs, ours := paths(recorded, recorded.Name+"/", map[string]bool{}), paths(reply.Element, reply.Name+"/", map[string]bool{})
		if extra := difference(ours, theirs, c.added); len(extra) > 0 {
			t.Errorf("%s has no %v", c.recording, extra)
		}
		if missing := difference(theirs, ours, c.omitted); len(missing) > 0 && c.omitted != anything {
			t.Errorf("%s also has %v", c.recording, missing)
		}
	}
}
