package truth

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-zvirt/acceptance/cases"
	"terraform-provider-zvirt/simulator/engine"
	"terraform-provider-zvirt/simulator/wire"
)

// The provider's marks at the end of a VM's comment.
var (
	restartGroup = regexp.MustCompile(` ?\[restart-group:([^\]]*)]`)
	restartMark  = regexp.MustCompile(` ?\[terraform-restart]$`)
)

func vm(r *reading) bool {
	held, exists := r.sim.VM(r.id)
	if !exists {
		return false
	}
	r.trust("restart_policy", "shutdown_timeout", "force_stop", "wait_for_ip", "wait_for_ip_timeout", "permanently", "restore")
	r.trust("ip_addresses") // the guest reports them in its own time
	current := r.get("/vms/" + r.id + "?all_content=true&follow=nics.network_filter_parameters,disk_attachments.disk,cdroms")
	vmSettings(r, held, current)
	r.set("placement_policy_host_ids", each(current, "placement_policy/hosts/host", "@id"))
	r.set("tags", held.Tags)
	r.set("affinity_group_ids", held.AffinityGroupIDs)
	r.set("affinity_label_ids", each(r.get("/vms/"+r.id+"/affinitylabels"), "affinity_label", "@id"))
	r.trust("source_vm_id", "source_snapshot_id")
	r.copy("", current, places{
		"status": "", "host_id": "host/@id", "template_id": "original_template/@id",
		"cdrom_id": "cdroms/cdrom/file/@id", "lease_storage_domain_id": "lease/storage_domain/@id",
	})
	r.flag("clone", held.TemplateID != held.OriginalTemplateID)
	r.put("comment", restartMark.ReplaceAllString(restartGroup.ReplaceAllString(held.Comment, ""), ""))
	r.put("restart_group", "")
	if group := restartGroup.FindStringSubmatch(held.Comment); group != nil {
		r.put("restart_group", group[1])
	}
	vmNICs(r, current)
	vmAddresses(r)
	r.trust("keep_other_nics", "keep_other_tags", "planned_restart")
	for keeps, count := range map[string]string{"keep_other_nics": "nic.#", "keep_other_tags": "tags.#"} {
		if r.claims.Has(keeps, "true") { // the VM may have more than the state lists
			r.trust(count)
		}
	}
	vmDisks(r, current)
	vmInitialization(r, current, held.Initialization)
	return true
}

// vmSettings reads each attribute where cases.ShownAt places it, and then those that are not shown as they are written.
func vmSettings(r *reading, held engine.VM, current *wire.Element) {
	next := current
	if held.NextRun != nil {
		r.trust("restart_pending") // which is checked by what follows from it
		next = r.get("/vms/" + r.id + "?all_content=true&next_run=true")
	} else {
		r.count("restart_pending", 0)
	}
	// The state has the staged value of an attribute that it calls pending.
	isPending := func(attribute string) bool { return r.claims.Has("restart_pending."+attribute, attribute) }
	holder := func(attribute string) *wire.Element {
		if isPending(attribute) {
			return next
		}
		return current
	}
	for attribute, paths := range cases.ShownAt {
		if place, _, _ := strings.Cut(paths, " "); !strings.Contains(place, "*") {
			shown := holder(attribute).Find(place)
			r.put(attribute, cmp.Or(shown.Get(""), shown.Get("@id"), shown.Get("name")))
		}
	}
	r.put("cpu_mode", cmp.Or(r.Facts["cpu_mode"], "custom")) // the engine leaves its default out
	devices := func(attribute string) engine.Settings {      // the API does not show staged ones
		if held.NextRun != nil && isPending(attribute) {
			return *held.NextRun
		}
		return held.Settings
	}
	r.flag("serial_console", devices("serial_console").SerialConsole)
	r.flag("tpm_enabled", devices("tpm_enabled").TPM)
	r.flag("sound", devices("sound").SoundCard)
	r.put("rng_source", cmp.Or(devices("rng_source").RNG, "none"))
	vmTuning(r, holder)
	r.list("boot_order", each(holder("boot_order"), "os/boot/devices/device", ""))
	properties := holder("custom_properties")
	if r.properties(properties); r.claims["hugepages"] != "" {
		delete(r.Facts, "custom_properties.hugepages")
		r.count("custom_properties", len(slices.DeleteFunc(each(properties, "custom_properties/custom_property", "name"),
			func(name string) bool { return name == "hugepages" })))
	}
}

func vmNICs(r *reading, vm *wire.Element) {
	r.count("nic", len(vm.All("nics/nic")))
	for _, nic := range vm.All("nics/nic") {
		prefix := "nic." + nic.Get("name") + "."
		r.trust(prefix + "ip_addresses")
		r.copy(prefix, nic, places{
			"id": "@id", "interface": "", "linked": "", "plugged": "", "synced": "",
			"mac": "mac/address", "vnic_profile_id": "vnic_profile/@id",
		})
		parameters := nic.All("network_filter_parameters/network_filter_parameter")
		r.count(prefix+"filter_parameters", len(parameters))
		for _, parameter := range parameters {
			r.copy(prefix+"filter_parameters."+parameter.Get("name")+".", parameter, places{"name": "", "value": ""})
		}
		if r.claims.within(prefix + "sdn_port") {
			sdnPort(r, prefix+"sdn_port.", nic.ID)
		}
	}
}

// vmAddresses believes an address only if a port has it, or the state lists it among those that the guest reports.
func vmAddresses(r *reading) {
	for _, attribute := range []string{"ipv4_address", "ipv6_address"} {
		for path, address := range maps.Clone(r.Facts) {
			isAddress := strings.HasPrefix(path, "ip_addresses.") || strings.HasSuffix(path, ".fixed_ip.ip_address")
			if isAddress && r.claims.Has(attribute, address) {
				r.put(attribute, address)
			}
		}
	}
}

func vmDisks(r *reading, vm *wire.Element) {
	r.trust("disk.#", "disk_attachment.#", "disks.#") // none lists the disks that others attach
	for _, attached := range vm.All("disk_attachments/disk_attachment") {
		disk := attached.Find("disk")
		for _, key := range []string{disk.ID, disk.Get("alias")} {
			prefix := "disk_attachment." + key + "."
			r.copy(prefix, attached, attachmentPlaces)
			r.copy(prefix, disk, places{"alias": "", "backup": "", "size": sizePlace, "storage_domain_id": domainPlace})
		}
		key := disk.Get("alias")
		for path, id := range r.claims { // a disk keeps its key while it is on its way to the recycle bin
			if name, isID := strings.CutSuffix(strings.TrimPrefix(path, "disks."), ".id"); isID && id == disk.ID {
				key = name
			}
		}
		r.copy("disks."+key+".", disk, places{"id": "@id", "format": "", "size": sizePlace, "storage_domain_id": domainPlace})
		entry := "disk." + key + "."
		r.copy(entry, attached, attachmentPlaces)
		r.copy(entry, disk, places{
			"backup": "", "format": "", "sparse": "", "size": sizePlace, "storage_domain_id": domainPlace,
			"disk_profile_id": "disk_profile/@id",
		})
		r.trust(entry + "on_removal")
	}
}

func vmInitialization(r *reading, vm *wire.Element, held *engine.Initialization) {
	if held == nil {
		held = &engine.Initialization{}
	}
	r.put("initialization.password", held.Password) // which the API masks
	if r.put("initialization.password_wo_version", ""); held.Password != "" {
		r.trust("initialization.password_wo_version")
	}
	if r.put("initialization.custom_script_wo_version", ""); held.CustomScript != "" {
		r.trust("initialization.custom_script_wo_version")
	}
	r.list("initialization.dns_servers", strings.Fields(held.DNSServers))
	r.list("initialization.dns_search", strings.Fields(held.DNSSearch))
	keys := strings.Split(held.AuthorizedSSHKeys, "\n")
	r.list("initialization.authorized_ssh_keys", slices.DeleteFunc(keys, func(key string) bool { return key == "" }))
	nics := vm.All("initialization/nic_configurations/nic_configuration")
	r.count("initialization.nic_configuration", len(nics))
	for _, nic := range nics {
		r.copy("initialization.nic_configuration."+nic.Get("name")+".", nic, places{
			"name": "", "boot_protocol": "", "address": "ip/address", "netmask": "ip/netmask", "gateway": "ip/gateway",
			"ipv6_boot_protocol": "", "ipv6_address": "ipv6/address", "ipv6_netmask": "ipv6/netmask", "ipv6_gateway": "ipv6/gateway",
		})
	}
}
