package access_test

import (
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestTheLimitedUserManagesOnlyItsOwn(t *testing.T) {
	admin := NewRig(t)
	dev, foreign := admin.Limited(), admin.RunningVM("foreign", "")
	before := admin.State()

	vm := dev.RunningVM("own", PinnedTo(IDs.Host2))
	dev.Attach(vm, dev.NewDisk(""))
	dev.Run("PUT "+vm, XML("vm/memory", 2*GiB))
	dev.Shows(dev.Get(vm+"?follow=disk_attachments.disk,nics,cdroms"),
		"host/@id", "", "placement_policy/affinity", "", "disk_attachments/disk_attachment/disk/alias", "boot")
	admin.Shows(admin.Get(vm), "placement_policy/affinity", "pinned")
	dev.Equal(dev.Search("/vms", ""), []string{"own"})
	dev.Equal(len(dev.Search("/hosts", "")), 3)
	dev.Gone(foreign)
	for _, path := range []string{"/tags", vm + "/tags", "/jobs", "/hosts/" + IDs.Host1, "/vms?filter=false"} {
		dev.Refused(400, "insufficient permissions", "GET "+path, "")
	}
	dev.Refused(500, "Problem fetching", "GET "+vm+"?follow=tags", "")
	dev.Refused(403, "not authorized", "POST "+vm+"/migrate", Action)
	dev.Refused(403, "not authorized", "POST /networks", NetworkBody("n", ""))
	dev.Run("POST "+vm+"/stop", Action)
	dev.Run("DELETE "+vm, "")
	admin.Equal(admin.State(), before)
}

func TestGrantsAreInheritedAndRevoked(t *testing.T) {
	admin := NewRig(t)
	dev, vm := admin.Limited(), admin.StoppedVM("a", "")
	toDevelopers := XML("permission", Ref("role", IDs.UserRole), Ref("group", IDs.Developers))
	grant := admin.Create("/clusters/"+IDs.Cluster+"/permissions", toDevelopers)
	dev.Run("POST "+vm+"/start", Action)
	dev.Refused(403, "not authorized", "PUT "+vm, XML("vm/comment", "x"))

	listedOn := ""
	for _, p := range admin.Get(vm + "/permissions").Children {
		if p.ID == IDOf(grant) {
			listedOn = p.Get("vm/@id")
		}
	}
	admin.Equal(listedOn, IDOf(vm))
	admin.Run("DELETE "+vm+"/permissions/"+IDOf(grant), "") // and so from the whole cluster
	admin.Gone(grant)
	dev.Gone(vm)

	admin.Refused(409, "at least one Super User", "DELETE /permissions/"+admin.Get("/permissions").Get("permission/@id"), "")
	admin.Run("DELETE /permissions/"+admin.Get("/users/"+IDs.Dev+"/permissions").Get("permission/@id"), "")
	dev.Refused(401, "not authorized to perform login", "GET /vms", "")
}
