package truth

import (
	"cmp"
	"strings"
)

func tag(r *reading) bool {
	return r.copy("", r.get("/tags/"+r.id), places{"name": "", "description": "", "parent_id": "parent/@id"})
}

func quota(r *reading) bool {
	path := "/datacenters/" + r.claims["datacenter_id"] + "/quotas/" + r.id
	r.copy("", r.get(path+"/quotaclusterlimits").Find("quota_cluster_limit"), places{"vcpu_limit": "", "memory_limit": ""})
	r.copy("", r.get(path+"/quotastoragelimits").Find("quota_storage_limit"), places{"storage_limit": "limit"})
	r.scale("memory_limit", 1<<30)
	r.scale("storage_limit", 1<<30)
	return r.copy("", r.get(path), places{
		"name": "", "description": "", "datacenter_id": "data_center/@id",
		"cluster_grace_percent": "cluster_hard_limit_pct", "cluster_threshold_percent": "cluster_soft_limit_pct",
		"storage_grace_percent": "storage_hard_limit_pct", "storage_threshold_percent": "storage_soft_limit_pct",
	})
}

func permission(r *reading) bool {
	grant := r.get("/permissions/" + r.id)
	for _, kind := range []string{"user", "group"} {
		if id := grant.Get(kind + "/@id"); id != "" {
			holder := r.get("/" + kind + "s/" + id)
			r.put("principal_type", kind)
			r.put("principal_id", id)
			r.put("principal_name", cmp.Or(holder.Get("user_name"), holder.Get("name")+"@"+holder.Get("domain/name")))
		}
	}
	for _, kind := range []string{"cluster", "data_center", "disk", "host", "storage_domain", "template", "vm"} {
		if id := grant.Get(kind + "/@id"); id != "" {
			r.put("object_type", strings.Replace(kind, "data_center", "datacenter", 1))
			r.put("object_id", id)
		}
	}
	return r.copy("", grant, places{"role_id": "role/@id"})
}

func role(r *reading) bool {
	r.set("permits", each(r.get("/roles/"+r.id+"/permits"), "permit", "name"))
	return r.copy("", r.get("/roles/"+r.id), places{"name": "", "description": "", "administrative": ""})
}
