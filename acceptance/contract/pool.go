package contract

var poolClauses = []clause{about("VM pool", vmPool)}

func vmPool(s *script) {
	const pool, members = "/vmpools/{pool}", `/vms?search=pool="{name}"`
	s.post("/vmpools", `<vm_pool><name>{name}</name><cluster id="{cluster}"/><template id="{zero}"/></vm_pool>`).
		refused(409, "VM-Pool must be based on  non-blank Template.")
	s.newID("chosen")
	s.correlate()
	s.post("/vmpools", `<vm_pool id="{chosen}"><name>{name}</name><cluster id="{cluster}"/><template id="{template}"/>
		<size>1</size><stateful>true</stateful></vm_pool>`).gives(201, "@id={chosen}").as("pool")
	s.awaitJobs()
	s.get("/vmpools").gives(200, "vm_pool[@id={pool}]/name={name}")
	s.get(pool).gives(200, "size=1", "template/@id={template}", "type=automatic", "max_user_vms=1", "prestarted_vms=0")
	s.put(pool, `<vm_pool><name>{name}-x</name></vm_pool>`).refused(400, "Cannot change VM-Pool name.")
	s.correlate()
	s.put(pool, `<vm_pool><size>2</size></vm_pool>`).gives(200)
	s.awaitJobs()
	s.await(members, "vm[name={name}-2]/status=down").keep("first", "vm[name={name}-1]/@id").keep("second", "vm[name={name}-2]/@id")
	s.put(pool, `<vm_pool><size>1</size></vm_pool>`).refused(500, "General command validation failure.")

	s.delete("/vms/{second}").refused(409, "Cannot remove VM. VM is attached to a VM Pool.")
	s.made = append(s.made, s.expand("/vms/{second}"))
	s.act("/vms/{second}/detach").gives(200)
	s.get(pool).gives(200, "size=1")
	s.get(pool + "/permissions").gives(200)

	// Its delete takes a VM that runs.
	s.start("first")
	s.delete(pool).gives(200)
	s.awaitGone(pool)
	s.awaitGone("/vms/{first}")
	s.get("/vms/{second}").gives(200, "!vm_pool")
}
