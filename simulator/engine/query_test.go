package engine_test

import (
	"strings"
	"testing"
)

func TestSearch(t *testing.T) {
	r := newRig(t)
	web, db := r.running("web_1", ""), r.stopped("DB", xml("comment", "two words"))
	r.stopped("web-2", "")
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
		"id=" + idOf(web) + " or id=" + absent + " or id=" + strings.ToUpper(idOf(db)): "DB web_1",
	} {
		if got := strings.Join(r.search("/vms", query), " "); got != want {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
	r.equal(len(r.get("/vms?case_sensitive=true&search=name%3Ddb").Children), 0)
	r.shows(r.get("/vms?max=2&search=page+2"), "vm/name", "web_1")
	r.equal(len(r.get("/disks?max=2&search=page+2").Children), 0)
	r.equal(r.search("/vnicprofiles", "name=other"), []string{"ovirtmgmt"})
	r.equal(len(r.search("/clusters", "id="+ids.Cluster)), 0)
}

func TestOneBadLinkFailsAWholeFollow(t *testing.T) {
	r := newRig(t)
	vm := r.running("a", "")
	r.do("POST "+vm+"/tags", ref("tag", r.create("/tags", xml("tag/name", "prod"))))
	r.shows(r.get("/vms?follow=disk_attachments.disk,nics.vnic_profile,tags,cdroms,host"),
		"vm/disk_attachments/disk_attachment/disk/alias", "boot", "vm/nics/nic/vnic_profile/name", "ovirtmgmt",
		"vm/tags/tag/name", "prod", "vm/cdroms/cdrom/@id", ids.Blank, "vm/host/name", "host-01.example.com")
	r.stopped("b", "")
	r.refused(500, "Problem fetching", "GET /vms?follow=host", "")
	r.refused(500, "Problem fetching", "GET "+vm+"?follow=disks", "")
}

func TestAMissingVMStillListsItsParts(t *testing.T) {
	r := newRig(t)
	r.gone("/vms/" + absent)
	r.gone("/vms/not-an-id")
	r.equal(r.get("/vms/"+absent+"/nics").Name, "nics")
}
