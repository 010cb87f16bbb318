package truth

const (
	sizePlace   = "provisioned_size"
	domainPlace = "storage_domains/storage_domain/@id"
)

var attachmentPlaces = places{
	"disk_id": "disk/@id", "active": "", "bootable": "", "interface": "", "read_only": "", "pass_discard": "", "uses_scsi_reservation": "",
}

func disk(r *reading) bool {
	r.trust("permanently", "restore")
	return r.copy("", r.get("/disks/"+r.id), places{
		"alias": "", "description": "", "status": "", "format": "", "sparse": "", "backup": "", "shareable": "",
		"wipe_after_delete": "", "content_type": "", "size": sizePlace, "storage_domain_id": domainPlace,
		"disk_profile_id": "disk_profile/@id", "quota_id": "quota/@id",
	})
}

func image(r *reading) bool {
	r.trust("source_file", "source_url")
	held, _ := r.sim.Disk(r.id)
	r.put("sha256", held.Content.SHA256)
	return disk(r)
}

func attachment(r *reading) bool {
	attached := r.get("/vms/" + r.claims["vm_id"] + "/diskattachments/" + r.claims["disk_id"])
	r.put("vm_id", attached.Get("vm/@id"))
	return r.copy("", attached, attachmentPlaces)
}

func diskProfile(r *reading) bool {
	profile := r.get("/diskprofiles/" + r.id)
	if id := profile.Get("qos/@id"); id != "" {
		qos := r.get("/datacenters/" + r.sim.IDs.DataCenter + "/qoss/" + id)
		for _, limit := range []string{"max_", "max_read_", "max_write_"} {
			r.copy("iotune.", qos, places{limit + "iops": "", limit + "throughput": ""})
			r.scale("iotune."+limit+"throughput", 1<<20)
		}
	}
	return r.copy("", profile, places{"name": "", "description": "", "storage_domain_id": "storage_domain/@id"})
}

func lun(r *reading) bool {
	r.trust("host_id", "iscsi")
	return r.copy("", r.get("/disks/"+r.id), places{
		"alias": "", "description": "", "shareable": "", "sgio": "",
		"lun_id": "lun_storage/@id", "size": "lun_storage/logical_units/logical_unit/size",
	})
}
