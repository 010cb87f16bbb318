package contract

var diskClauses = []clause{
	about("disk", diskLife),
	about("disk refusals", diskRefusals),
	about("disk move", diskMove, secondDomain),
	about("disk moves that are refused", diskMoveRefusals, secondDomain),
	about("disk live move", diskLiveMove, secondDomain),
	about("disk live move and a shutdown", diskLiveMoveAborted, secondDomain),
	about("disk on block storage", diskOnBlockStorage, blockDomain),
	about("disk profiles", diskProfiles),
}

func moveTo(domain string) string { return `<action><storage_domain id="{` + domain + `}"/></action>` }

func diskLife(s *script) {
	s.newID("disk")
	s.post("/disks", `<disk id="{disk}"><alias>{name}</alias><provisioned_size>{1GiB}</provisioned_size>
		<format>cow</format><storage_domains><storage_domain id="{domain}"/></storage_domains></disk>`).
		gives(201, "@id={disk}", "status=locked", "!creation_status")
	s.meanwhile(func() {
		s.put("/disks/{disk}", `<disk><description>early</description></disk>`).
			refused(409, "Cannot edit Virtual Disk: The following disks are locked: {name}."+fewMinutes)
		s.delete("/disks/{disk}").refused(409, "Cannot remove Virtual Disk."+related)
	})
	s.await("/disks/{disk}", "status=ok")
	s.get("/disks/{disk}?all_content=true").gives(200, "provisioned_size={1GiB}", "format=cow", "sparse=true",
		"backup=none", "shareable=false", "content_type=data", "wipe_after_delete", "disk_profile/@id", "quota/@id",
		"storage_domains/storage_domain/@id={domain}", "!vms/vm")

	// An update answers with the old values, and ignores the format.
	s.correlate()
	s.put("/disks/{disk}", `<disk><provisioned_size>{2GiB}</provisioned_size><description>one</description>
		<backup>incremental</backup></disk>`).gives(200, "provisioned_size={1GiB}", "status=locked")
	s.await("/disks/{disk}", "status=ok", "provisioned_size={2GiB}", "description=one", "backup=incremental")
	s.awaitJobs()
	s.put("/disks/{disk}", `<disk><alias>{name}-new</alias><sparse>false</sparse></disk>`).gives(200)
	s.await("/disks/{disk}", "status=ok", "alias={name}-new", "sparse=true")

	s.delete("/disks/{disk}").gives(200, "status=complete")
	s.meanwhile(func() {
		s.get("/disks/{disk}").gives(200, "status=locked")
		s.delete("/disks/{disk}").refused(409, "Cannot remove Virtual Disk."+related)
	})
	s.awaitGone("/disks/{disk}")
}

func diskRefusals(s *script) {
	const cannotAdd = "Cannot add Virtual Disk. "
	s.post("/disks", diskBody("x", "missing", thin)).refused(404, "Entity not found: {missing}")
	s.post("/disks", diskBody("x", "domain", thin+"<sparse>false</sparse>")).
		refused(409, cannotAdd+"Disk configuration (COW Preallocated backup-None) is incompatible with the storage …")
	s.post("/disks", diskBody("x", "domain", thin+"<shareable>true</shareable>")).
		refused(409, cannotAdd+"Disk's volume format is not supported for shareable disk.")
	s.post("/disks", diskBody("x", "domain", thin+`<disk_profile id="{missing}"/>`)).
		refused(400, cannotAdd+"Cannot find a disk profile defined on storage domain {domain}.")

	s.disk("disk", thin)
	s.post("/disks", `<disk id="{disk}"><alias>{name}</alias><provisioned_size>{1GiB}</provisioned_size>
		<format>cow</format><storage_domains><storage_domain id="{domain}"/></storage_domains></disk>`).
		refused(409, cannotAdd+"The selected disk ID: {disk} is already used by the following …")
	s.put("/disks/{disk}", `<disk><provisioned_size>1048576</provisioned_size></disk>`).
		refused(400, "Cannot edit Virtual Disk. New disk size must be larger than the current disk size.")
	s.post("/disks/{disk}/move", moveTo("missing")).
		refused(400, "Cannot move Virtual Disk. Storage Domain doesn't exist.")
	s.post("/disks/{disk}/move", moveTo("domain")).
		refused(400, "Cannot move Virtual Disk. The source and target storage domains are the same.")
}

func diskMove(s *script) {
	s.disk("disk", thin)
	s.correlate()
	s.post("/disks/{disk}/move", moveTo("domain2")).gives(200, "status=complete")
	s.meanwhile(func() {
		s.post("/disks/{disk}/move", moveTo("domain2")).
			refused(409, "Cannot move Virtual Disk. Disk {name}-disk is being moved or copied.")
	})
	s.awaitJobs()
	s.await("/disks/{disk}", "status=ok", "storage_domains/storage_domain/@id={domain2}")
}

func diskMoveRefusals(s *script) {
	const cannot = "Cannot move Virtual Disk. "
	s.vmWithDisk(bootsWithoutDisk)
	s.template("base", "")
	s.post("/vms?clone=false", vmBody("thin", "base", "")).gives(202).as("thin")
	s.await("/vms/{thin}", "status=down")
	s.get("/vms/{thin}/diskattachments").gives(200).keep("layer", "disk_attachment/@id")
	s.await("/disks/{layer}", "status=ok")
	s.post("/disks/{layer}/move", moveTo("domain2")).refused(400, cannot+"The selected Storage Domain does not contain the VM Template.")

	s.disk("shared", "<format>raw</format><sparse>false</sparse><shareable>true</shareable>")
	s.attach("vm", "shared")
	s.start("vm")
	s.post("/disks/{shared}/move", moveTo("domain2")).
		refused(409, "Cannot move a shareable Virtual Disk ({name}-shared). This operation is not supported.")
	s.act("/vms/{vm}/suspend").gives(202)
	s.await("/vms/{vm}", "status=suspended")
	s.post("/disks/{disk}/move", moveTo("domain2")).refused(409, cannot+"The Virtual Machine should be either in Up or Paused status.")
}

func diskLiveMove(s *script) {
	s.vmWithDisk("")
	s.start("vm")
	s.correlate()
	s.post("/disks/{disk}/move", moveTo("domain2")).gives(200, "status=complete")
	s.awaitJobs()
	s.await("/disks/{disk}", "status=ok", "storage_domains/storage_domain/@id={domain2}")
	s.await("/vms/{vm}/snapshots", "snapshot/snapshot_type=active")
}

// diskLiveMoveAborted shows that the engine accepts a shutdown during a live move, and gives the move up.
func diskLiveMoveAborted(s *script) {
	s.guestVM("vm", "")
	s.disk("disk", thin)
	s.attach("vm", "disk")
	s.start("vm")
	s.correlate()
	s.post("/disks/{disk}/move", moveTo("domain2")).gives(200)
	s.meanwhile(func() {
		s.act("/vms/{vm}/shutdown").gives(200)
		s.get("/disks/{disk}").gives(200, "status=locked")
	})
	s.await("/vms/{vm}", "status=down")
	s.await(jobs, "job[status=failed]")
	s.await("/disks/{disk}", "status=ok", "storage_domains/storage_domain/@id={domain}")
}

func diskOnBlockStorage(s *script) {
	s.post("/disks", diskBody("x", "block", "<format>raw</format>")).
		refused(409, "Cannot add Virtual Disk. Disk configuration (RAW Sparse backup-None) is incompatible …")
	s.post("/disks", diskBody("disk", "block", thin+"<initial_size>{1GiB}</initial_size>")).gives(201).as("disk")
	s.await("/disks/{disk}", "status=ok", "provisioned_size={1GiB}", "!initial_size")
}

func diskProfiles(s *script) {
	const qos = `<qos><name>{name}</name><type>storage</type><max_iops>100</max_iops></qos>`
	s.post("/datacenters/{dc}/qoss", qos).gives(201, "type=storage", "max_iops=100").as("qos")
	s.post("/datacenters/{dc}/qoss", qos).refused(400, "Cannot add QoS. QoS element name already exists.")
	s.put("/datacenters/{dc}/qoss/{qos}", `<qos><max_iops>0</max_iops><max_read_iops>50</max_read_iops></qos>`).
		gives(200)
	s.get("/datacenters/{dc}/qoss/{qos}").gives(200, "max_iops=0", "max_read_iops=50", "!max_throughput")
	s.get("/datacenters/{dc}/qoss").gives(200, "qos[name={name}]/@id={qos}")

	const profile = `<disk_profile><name>{name}</name><storage_domain id="{domain}"/><qos id="{qos}"/></disk_profile>`
	s.post("/diskprofiles", profile).gives(201, "qos/@id={qos}").as("limits")
	s.post("/diskprofiles", profile).refused(400, "Cannot add Disk Profile. Profile name is in use.")
	s.get("/diskprofiles").gives(200, "disk_profile[@id={limits}]/storage_domain/@id={domain}")
	s.get("/storagedomains/{domain}/diskprofiles").gives(200, "disk_profile[name={name}]/@id={limits}")
	s.get("/diskprofiles/{limits}/permissions").gives(200, "!permission[role/@id={diskProfileUser}]")
	s.put("/diskprofiles/{limits}", `<disk_profile><qos/></disk_profile>`).gives(200, "!qos")
	s.put("/diskprofiles/{limits}", `<disk_profile><qos id="{qos}"/></disk_profile>`).gives(200, "qos/@id={qos}")
	s.delete("/datacenters/{dc}/qoss/{qos}").gives(200)
	s.get("/diskprofiles/{limits}").gives(200, "!qos")

	s.disk("disk", thin+`<disk_profile id="{limits}"/>`)
	s.delete("/diskprofiles/{limits}").
		refused(400, "Cannot remove Disk Profile. Several Disks (1) are using this Profile:…")
	s.delete("/disks/{disk}").gives(200)
	s.awaitGone("/disks/{disk}")
	s.delete("/diskprofiles/{limits}").gives(200)
}
