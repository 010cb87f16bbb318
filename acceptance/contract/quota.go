package contract

var quotaClauses = []clause{
	about("quota settings", quotaSettings),
	about("quota of CPUs", quotaOfCPUs, quotaCluster),
	about("quota of storage", quotaOfStorage, quotaCluster),
}

const (
	twoCPUs = `<quota_cluster_limit><vcpu_limit>2</vcpu_limit><memory_limit>-1</memory_limit></quota_cluster_limit>`
	oneGiB  = `<quota_storage_limit><limit>1</limit></quota_storage_limit>`
)

func quotaSettings(s *script) {
	const quotas, quota = "/datacenters/{dc}/quotas", "/datacenters/{dc}/quotas/{quota}"
	s.post(quotas, `<quota><name>{name}</name></quota>`).gives(201, "data_center/@id={dc}", "cluster_soft_limit_pct=80",
		"cluster_hard_limit_pct=20", "storage_soft_limit_pct=80", "storage_hard_limit_pct=20").as("quota")
	s.post(quotas, `<quota><name>{name}</name></quota>`).refused(409, "Cannot add Quota. The Quota"+nameInUse)
	s.get(quotas).gives(200, "quota[name={name}]/@id={quota}")
	s.get(quota+"/quotaclusterlimits").gives(200, "quota_cluster_limit[vcpu_limit=-1][memory_limit=-1.0]")
	s.get(quota+"/quotastoragelimits").gives(200, "quota_storage_limit/limit=-1")

	s.post(quota+"/quotaclusterlimits", twoCPUs).gives(200)
	s.post(quota+"/quotastoragelimits", oneGiB).gives(200)
	s.put(quota, `<quota><description>one</description><cluster_hard_limit_pct>5</cluster_hard_limit_pct></quota>`).
		gives(200, "description=one", "cluster_hard_limit_pct=5")
	// A percentage of 0 stands for the default.
	s.put(quota, `<quota><cluster_hard_limit_pct>0</cluster_hard_limit_pct></quota>`).gives(200)
	s.get(quota).gives(200, "description=one", "cluster_hard_limit_pct=20")
	s.get(quota+"/quotaclusterlimits").gives(200,
		under("quota_cluster_limit[!cluster]", "@id={quota}", "vcpu_limit=2", "memory_limit=-1.0", "vcpu_usage=0")...)
	s.get(quota+"/quotastoragelimits").gives(200, "quota_storage_limit[!storage_domain]/limit=1")
	s.post(quota+"/permissions", grant("quotaConsumer", "group", "everyone")).gives(201).as("grant")
	s.get(quota+"/permissions").gives(200, "permission[@id={grant}]")
	s.delete(quota).gives(200)
}

const enforcedQuota = "/datacenters/{farDC}/quotas/{quota}"

// enforce makes {quota}, of two CPUs and one GiB, where quotas bind.
func (s *script) enforce() {
	s.post("/datacenters/{farDC}/quotas", `<quota><name>{name}</name></quota>`).gives(201).as("quota")
	s.post(enforcedQuota+"/quotaclusterlimits", twoCPUs).gives(200)
	s.post(enforcedQuota+"/quotastoragelimits", oneGiB).gives(200)
}

func farVM(settings string) string {
	return vm(`<name>{name}</name><cluster id="{farCluster}"/><template id="{zero}"/>` + settings)
}

func quotaOfCPUs(s *script) {
	s.enforce()
	s.post("/vms", farVM(`<quota id="{missing}"/>`)).refused(400, "Cannot add VM. Quota doesn't exist.")
	s.post("/vms", farVM(`<quota id="{quota}"/>`+sockets(2)+bootsWithoutDisk)).gives(201, "quota/@id={quota}").as("vm")
	s.delete(enforcedQuota).refused(409, "Cannot remove Quota. Quota is still in use by a VM or a disk and …")
	s.start("vm")
	s.await(enforcedQuota+"/quotaclusterlimits", "quota_cluster_limit/vcpu_usage=2")

	// A hot plug beyond the quota answers 200 and does nothing. Staging is not checked, but the next start is.
	s.get("/events?search=vm.id={vm}&max=1").gives(200).keep("latest", "event/@id")
	s.correlate()
	s.put("/vms/{vm}", vm(sockets(4))).gives(200, "cpu/topology/sockets=2")
	s.get(events).gives(200, "!event[code=2034]") // it is logged, but not as the request's
	s.await("/events?search=vm.id={vm}&from={latest}&max=50", "event[code=3006]", "!event[@id={latest}]",
		"event[code=2034]/description~Quota has insufficient cluster resources.")
	s.put("/vms/{vm}?next_run=true", vm(sockets(4))).gives(200, "cpu/topology/sockets=4")
	s.powerOff("vm")
	s.await("/vms/{vm}", "cpu/topology/sockets=4")
	s.act("/vms/{vm}/start").refused(409, "Cannot run VM. Quota has insufficient cluster resources.")
}

func quotaOfStorage(s *script) {
	s.enforce()
	const charged = preallocated + `<quota id="{quota}"/>`
	s.post("/disks", diskBody("disk", "farDomain", charged)).gives(201, "quota/@id={quota}").as("disk")
	s.await("/disks/{disk}", "status=ok")
	s.post("/disks", diskBody("x", "farDomain", charged)).
		refused(409, "Cannot add Virtual Disk. Quota has insufficient storage resources.")
	s.put("/disks/{disk}", `<disk><provisioned_size>{2GiB}</provisioned_size></disk>`).
		refused(409, "Cannot edit Virtual Disk. Quota has insufficient storage resources.")
}
