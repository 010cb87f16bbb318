package rest_test

import (
	"strings"
	"testing"

	. "terraform-provider-zvirt/simulator/engine/enginetest"
)

func TestSearch(t *testing.T) {
	r := NewRig(t)
	web, db := r.RunningVM("web_1", ""), r.StoppedVM("DB", XML("comment", "two words"))
	r.StoppedVM("web-2", "")
	for query, want := range map[string]string{
		"name=db":                            "DB",
		"name=web":                           "",
		"name=web*":                          "web-2 web_1",
		"name=web_2":                         "",
		"name!=web_2":                        "DB web_1",
		`comment="two words"`:                "DB",
		"name=db or name=web* and status=up": "DB web_1",
		"sortby name desc":                   "web_1 web-2 DB",
		"page 2":                             "",
		"name=it's":                          "",
		"colour=red":                         "",
		"(name=db)":                          "",
		"id=" + IDOf(web) + " or id=" + AbsentID + " or id=" + strings.ToUpper(IDOf(db)): "DB web_1",
	} {
		if got := strings.Join(r.Search("/vms", query), " "); got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
	r.Equal(len(r.Get("/vms?case_sensitive=true&search=name%3Ddb").Children), 0)
	r.Shows(r.Get("/vms?max=2&search=page+2"), "vm/name", "web_1")
	r.Equal(len(r.Get("/disks?max=2&search=page+2").Children), 0)
	r.Equal(r.Search("/vnicprofiles", "name=other"), []string{"ovirtmgmt"})
	r.Equal(len(r.Search("/clusters", "id="+IDs.Cluster)), 0)
}

func TestOneBadLinkFailsAWholeFollow(t *testing.T) {
	r := NewRig(t)
	vm := r.RunningVM("a", "")
	r.Run("POST "+vm+"/tags", Ref("tag", r.Create("/tags", XML("tag/name", "prod"))))
	r.Shows(r.Get("/vms?follow=disk_attachments.disk,nics.vnic_profile,tags,cdroms,host"),
		"vm/disk_attachments/disk_attachment/disk/alias", "boot", "vm/nics/nic/vnic_profile/name", "ovirtmgmt",
		"vm/tags/tag/name", "prod", "vm/cdroms/cdrom/@id", IDs.Blank, "vm/host/name", "host-01.example.com")
	r.StoppedVM("b", "")
	r.Refused(500, "Problem fetching", "GET /vms?follow=host", "")
	r.Refused(500, "Problem fetching", "GET "+vm+"?follow=disks", "")
}

func TestAMissingVMStillListsItsParts(t *testing.T) {
	r := NewRig(t)
	r.Gone("/vms/" + AbsentID)
	r.Gone("/vms/not-an-id")
	r.Equal(r.Get("/vms/"+AbsentID+"/nics").Name, "nics")
}
