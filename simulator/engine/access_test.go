package engine_test

import "testing"

func TestTheLimitedUserManagesOnlyItsOwn(t *testing.T) {
	admin := newRig(t)
	dev, foreign := admin.limited(), admin.running("foreign", "")
	before := admin.State()

	vm := dev.running("own", pinnedTo(ids.Host2))
	dev.attach(vm, dev.disk(""))
	dev.do("PUT "+vm, xml("vm/memory", 2*gib))
	dev.shows(dev.get(vm+"?follow=disk_attachments.disk,nics,cdroms"), "host/@id", "", "placement_policy/affinity", "", "disk_attachments/disk_attachment/disk/alias", "boot")
	admin.shows(admin.get(vm), "placement_policy/affinity", "pinned")
	dev.equal(dev.search("/vms", ""), []string{"own"})
	dev.equal(len(dev.search("/hosts", "")), 3)
	dev.gone(foreign)
	for _, path := range []string{"/tags", vm + "/tags", "/jobs", "/hosts/" + ids.Host1, "/vms?filter=false"} {
		dev.refused(400, "insufficient permissions", "GET "+path, "")
	}
	dev.refused(500, "Problem fetching", "GET "+vm+"?follow=tags", "")
	dev.refused(403, "not authorized", "POST "+vm+"/migrate", action)
	dev.refused(403, "not authorized", "POST /networks", networkBody("n", ""))
	dev.do("POST "+vm+"/stop", action)
	dev.do("DELETE "+vm, "")
	admin.equal(admin.State(), before)
}

func TestGrantsAreInheritedAndRevoked(t *testing.T) {
	admin := newRig(t)
	dev, vm := admin.limited(), admin.stopped("a", "")
	grant := admin.create("/clusters/"+ids.Cluster+"/permissions", xml("permission", ref("role", ids.UserRole), ref("group", ids.Developers)))
	dev.do("POST "+vm+"/start", action)
	dev.refused(403, "not authorized", "PUT "+vm, xml("vm/comment", "x"))

	listedOn := ""
	for _, p := range admin.get(vm + "/permissions").Children {
		if p.ID == idOf(grant) {
			listedOn = p.Get("vm/@id")
		}
	}
	admin.equal(listedOn, idOf(vm))
	admin.do("DELETE "+vm+"/permissions/"+idOf(grant), "") // and so from the whole cluster
	admin.gone(grant)
	dev.gone(vm)

	admin.refused(409, "at least one Super User", "DELETE /permissions/"+admin.get("/permissions").Get("permission/@id"), "")
	admin.do("DELETE /permissions/"+admin.get("/users/"+ids.Dev+"/permissions").Get("permission/@id"), "")
	dev.refused(401, "not authorized to perform login", "GET /vms", "")
}

func TestQuotasBindOnlyWhenEnforced(t *testing.T) {
	r := newRig(t)
	quota := r.create("/datacenters/"+ids.DataCenter+"/quotas", xml("quota/name", "team"))
	r.do("POST "+quota+"/quotastoragelimits", xml("quota_storage_limit/limit", 20))
	r.do("DELETE "+quota+"/quotaclusterlimits/"+idOf(quota), "")
	r.shows(r.get(quota+"/quotaclusterlimits"), "quota_cluster_limit/vcpu_limit", "-1")
	r.refused(409, "specific and general", "POST "+quota+"/quotaclusterlimits", xml("quota_cluster_limit", ref("cluster", ids.Cluster), xml("vcpu_limit", 1)))
	r.NarrowQuota(idOf(quota), ids.Cluster, 1)
	r.refused(409, "specific and general", "POST "+quota+"/quotaclusterlimits", xml("quota_cluster_limit/vcpu_limit", 1))
	use := ref("quota", quota)
	r.running("a", use)
	second := r.running("b", use)
	r.do("POST "+second+"/stop", action)

	r.SetQuotaMode("enabled")
	r.refused(409, "insufficient cluster resources", "POST "+second+"/start", action)
	r.create("/disks", diskBody(ids.Data, "cow", 24*gib, use)) // within the grace of 20%; the VMs' own disks kept the template's quota
	r.refused(409, "insufficient storage resources", "POST /disks", diskBody(ids.Data, "cow", gib, use))
	r.limited().refused(403, "not a consumer", "POST /disks", diskBody(ids.Data, "cow", gib, use))
	r.refused(409, "still in use", "DELETE "+quota, "")
	r.running("elsewhere", "")
}
