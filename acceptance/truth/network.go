package truth

import "slices"

func network(r *reading) bool {
	held := r.get("/networks/" + r.id)
	attached, required := clustersOf(r, r.id)
	r.set("cluster_ids", attached)
	r.set("required_cluster_ids", required)
	for _, role := range []string{"display", "migration", "default_route", "gluster"} {
		r.set(role+"_cluster_ids", slices.DeleteFunc(slices.Clone(attached), func(id string) bool {
			return !slices.Contains(each(r.get("/clusters/"+id+"/networks/"+r.id), "usages/usage", ""), role)
		}))
	}
	r.flag("vm_network", slices.Contains(each(held, "usages/usage", ""), "vm"))
	return r.copy("", held, places{
		"name": "", "description": "", "comment": "", "mtu": "", "port_isolation": "", "vdsm_name": "",
		"vlan_id": "vlan/@id", "datacenter_id": "data_center/@id",
	})
}

func clustersOf(r *reading, networkID string) (attached, required []string) {
	for _, id := range each(r.get("/clusters"), "cluster", "@id") {
		link := r.get("/clusters/" + id + "/networks/" + networkID)
		if link != nil {
			attached = append(attached, id)
		}
		if link.Get("required") == "true" {
			required = append(required, id)
		}
	}
	return attached, required
}

func vnicProfile(r *reading) bool {
	profile := r.get("/vnicprofiles/" + r.id)
	r.put("network_filter", "none")
	for _, filter := range r.get("/networkfilters").Children {
		if filter.ID == profile.Get("network_filter/@id") {
			r.put("network_filter", filter.Get("name"))
		}
	}
	r.flag("pass_through", profile.Get("pass_through/mode") == "enabled")
	r.properties(profile)
	return r.copy("", profile,
		places{"name": "", "description": "", "port_mirroring": "", "network_id": "network/@id", "qos_id": "qos/@id"})
}
