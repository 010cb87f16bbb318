package truth

func snapshot(r *reading) bool {
	r.trust("vm_id") // it is in the path
	r.trust("date")
	return r.copy("", r.get("/vms/"+r.claims["vm_id"]+"/snapshots/"+r.id),
		places{"description": "", "persist_memorystate": "", "status": "snapshot_status"})
}

func template(r *reading) bool {
	r.trust("vm_id", "snapshot_id")
	held, _ := r.sim.Template(r.id)
	r.flag("seal", held.Sealed)
	r.trust("disk.#") // it lists only those that the manifest names
	for _, attached := range r.get("/templates/" + r.id + "/diskattachments?follow=disk").All("disk_attachment") {
		disk := attached.Find("disk")
		entry := "disk." + disk.Get("alias") + "."
		r.copy(entry, disk, places{"format": "", "sparse": ""})
		r.set(entry+"storage_domain_ids", each(disk, "storage_domains/storage_domain", "@id"))
	}
	return r.copy("", r.get("/templates/"+r.id), places{
		"name": "", "description": "", "delete_protected": "", "status": "", "cluster_id": "cluster/@id",
		"version_name": "version/version_name", "version_number": "version/version_number",
		"base_template_id": "version/base_template/@id",
	})
}

func affinityGroup(r *reading) bool {
	group := r.get("/clusters/" + r.claims["cluster_id"] + "/affinitygroups/" + r.id)
	for _, name := range []string{"vms_rule", "hosts_rule"} {
		if rule := group.Find(name); rule.Get("enabled") == "true" {
			r.put(name+".affinity", map[string]string{"true": "positive", "false": "negative"}[rule.Get("positive")])
			r.put(name+".enforcing", rule.Get("enforcing"))
		}
	}
	r.set("host_ids", each(group, "hosts/host", "@id"))
	r.set("vm_label_ids", each(group, "vm_labels/affinity_label", "@id"))
	r.set("host_label_ids", each(group, "host_labels/affinity_label", "@id"))
	return r.copy("", group, places{"name": "", "description": "", "priority": "", "cluster_id": "cluster/@id"})
}

func affinityLabel(r *reading) bool {
	r.set("host_ids", each(r.get("/affinitylabels/"+r.id+"/hosts"), "host", "@id"))
	return r.copy("", r.get("/affinitylabels/"+r.id), places{"name": ""})
}

func pool(r *reading) bool {
	r.trust("force")
	held := r.get("/vmpools/" + r.id)
	if r.put("template_id", held.Get("template/@id")); held.Get("size") == "0" { // the engine knows it only by the VMs
		r.trust("template_id")
	}
	return r.copy("", held, places{
		"name": "", "description": "", "size": "", "type": "", "stateful": "", "prestarted": "prestarted_vms",
		"max_per_user": "max_user_vms", "cluster_id": "cluster/@id",
	})
}
