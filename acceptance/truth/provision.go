package truth

import (
	"fmt"
	"slices"
	"strings"

	"terraform-provider-zvirt/simulator/wire"
)

func (r *reading) level(object *wire.Element) {
	r.put("compatibility_version", object.Get("version/major")+"."+object.Get("version/minor"))
}

func dataCenter(r *reading) bool {
	held := r.get("/datacenters/" + r.id)
	r.level(held)
	return r.copy("", held, places{"name": "", "description": "", "comment": "", "local": "", "quota_mode": ""})
}

func cluster(r *reading) bool {
	held := r.get("/clusters/" + r.id)
	r.level(held)
	for _, policy := range r.get("/schedulingpolicies").Children {
		if policy.ID == held.Get("scheduling_policy/@id") {
			r.put("scheduling_policy", policy.Get("name"))
		}
	}
	r.put("migration_policy", map[string]string{"a7aeedb2-8d66-4e51-bb22-32595027ce71": "post_copy"}[held.Get("migration/policy/@id")])
	if held.Get("fencing_policy/skip_if_connectivity_broken/enabled") == "true" {
		r.put("fencing_skip_if_hosts_lost", held.Get("fencing_policy/skip_if_connectivity_broken/threshold"))
	}
	return r.copy("", held, places{
		"name": "", "description": "", "comment": "", "bios_type": "", "switch_type": "", "cpu_type": "cpu/type",
		"datacenter_id": "data_center/@id", "mac_pool_id": "mac_pool/@id", "ballooning": "ballooning_enabled", "ksm": "ksm/enabled",
		"memory_overcommit": "memory_policy/over_commit/percent", "transparent_hugepages": "memory_policy/transparent_hugepages/enabled",
		"migration_bandwidth": "migration/bandwidth/custom_value", "fencing": "fencing_policy/enabled",
		"fencing_skip_if_storage_active": "fencing_policy/skip_if_sd_active/enabled",
	})
}

// options puts the options of a bond or a fence agent under a path, but for the one that is an attribute of its own.
func (r *reading) options(path string, options []*wire.Element, except string) {
	options = slices.DeleteFunc(options, func(option *wire.Element) bool { return option.Get("name") == except })
	r.count(path, len(options))
	for _, option := range options {
		r.put(path+"."+option.Get("name"), option.Get("value"))
	}
}

func host(r *reading) bool {
	held := r.get("/hosts/" + r.id)
	hasFailed := held.Get("status") == "non_operational" && held.Get("status_detail") != "network_unreachable"
	if r.put("state", "up"); hasFailed || strings.HasSuffix(held.Get("status"), "maintenance") {
		r.put("state", held.Get("status"))
	}
	agents := r.get("/hosts/" + r.id + "/fenceagents").All("agent")
	r.count("fence_agents", len(agents))
	for i, agent := range agents {
		path := fmt.Sprintf("fence_agents.%d.", i)
		r.copy(path, agent, places{"type": "", "address": "", "username": "", "port": "", "order": ""})
		r.options(path+"options", agent.All("options/option"), "port")
	}
	return r.copy("", held, places{
		"name": "", "comment": "", "address": "", "status": "", "cluster_id": "cluster/@id", "ssh_port": "ssh/port",
		"spm_priority": "spm/priority", "power_management": "power_management/enabled",
	})
}

// nicsOf finds the interfaces of the host that the claims name, by id and by name.
func nicsOf(r *reading) map[string]*wire.Element {
	nics := map[string]*wire.Element{}
	for _, nic := range r.get("/hosts/" + r.claims["host_id"] + "/nics").All("host_nic") {
		nics[nic.ID], nics[nic.Get("name")] = nic, nic
	}
	return nics
}

func hostBond(r *reading) bool {
	nics := nicsOf(r)
	held := nics[r.claims["name"]]
	r.trust("takes_over")
	var members []string
	for _, id := range each(held, "bonding/slaves/host_nic", "@id") {
		members = append(members, nics[id].Get("name"))
	}
	r.set("members", members)
	for _, option := range held.All("bonding/options/option") {
		if option.Get("name") == "mode" {
			r.put("mode", map[string]string{"1": "active-backup", "4": "802.3ad"}[option.Get("value")])
		}
	}
	r.options("options", held.All("bonding/options/option"), "mode")
	return r.copy("", held, places{"name": "", "host_id": "host/@id"})
}

func hostNetwork(r *reading) bool {
	r.trust("allow_management_change")
	for _, held := range r.get("/hosts/" + r.claims["host_id"] + "/networkattachments").All("network_attachment") {
		if held.Get("network/@id") != r.claims["network_id"] {
			continue
		}
		r.put("interface", nicsOf(r)[held.Get("host_nic/@id")].Get("name"))
		for _, assignment := range held.All("ip_address_assignments/ip_address_assignment") {
			family := "ip" + assignment.Get("ip/version") + "_"
			r.copy(family, assignment, places{"boot_protocol": "assignment_method", "gateway": "ip/gateway"})
			if assignment.Has("ip/address") {
				r.put(family+"address", assignment.Get("ip/address")+"/"+assignment.Get("ip/netmask"))
			}
		}
		return r.copy("", held, places{"in_sync": "", "host_id": "host/@id", "network_id": "network/@id"})
	}
	return false
}

func storageDomain(r *reading) bool {
	held := r.get("/storagedomains/" + r.id)
	// A domain that is not attached keeps its data center in state, so that an update attaches it.
	r.trust("datacenter_id", "host_id", "import_existing", "format_on_destroy", "made_here", "iscsi.address", "iscsi.port", "iscsi.target")
	status := held.Get("status")
	if dataCenter := held.Get("data_centers/data_center/@id"); dataCenter != "" {
		r.put("datacenter_id", dataCenter)
		status = r.get("/datacenters/" + dataCenter + "/storagedomains/" + r.id).Get("status")
	}
	r.put("state", status)
	if r.put("status", status); r.claims["status"] == "tainted" {
		r.trust("status")
	}
	if held.Get("storage/type") == "iscsi" {
		r.set("iscsi.lun_ids", each(held, "storage/volume_group/logical_units/logical_unit", "@id"))
	} else {
		r.copy("nfs.", held.Find("storage"), places{"address": "", "path": ""})
	}
	return r.copy("", held, places{
		"name": "", "description": "", "comment": "", "wipe_after_delete": "", "warning_low_space_percent": "warning_low_space_indicator",
		"critical_space_gib": "critical_space_action_blocker", "nfs_version": "storage/nfs_version",
		"mount_options": "storage/mount_options",
	})
}
