package contract

var presetClauses = []clause{about("instance type", instanceType), about("CPU profile", cpuProfile, secondCluster)}

func instanceType(s *script) {
	const small = "instance_type[name=Small]/"
	const lessMemory = `<memory>{1GiB}</memory><memory_policy><guaranteed>{1GiB}</guaranteed></memory_policy>`
	s.get("/instancetypes").gives(200, small+"memory={2GiB}", small+"io/threads=0", small+"memory_policy/guaranteed={2GiB}").
		keep("type", small+"@id")
	s.guestVM("vm", `<instance_type id="{type}"/>`)
	s.get("/vms/{vm}/nics").gives(200, "!nic")
	s.put("/vms/{vm}", vm(lessMemory)).gives(200, "memory={2GiB}", "io/threads=0", "instance_type/@id={type}")
	s.put("/vms/{vm}", vm(lessMemory+`<instance_type/>`)).gives(200, "memory={1GiB}", "!instance_type")
}

func cpuProfile(s *script) {
	s.post("/cpuprofiles", `<cpu_profile><name>{name}</name><cluster id="{cluster}"/></cpu_profile>`).gives(201).as("own")
	s.get("/clusters/{cluster}/cpuprofiles").gives(200, "cpu_profile[@id={own}]/cluster/@id={cluster}")
	s.blankVM("vm", `<cpu_profile id="{own}"/>`)
	s.put("/vms/{vm}", vm(`<cluster id="{cluster2}"/>`)).gives(200, "!cpu_profile/@id={own}")
	s.put("/vms/{vm}", vm(`<cpu_profile id="{own}"/>`)).refused(400, "Cannot edit VM. CPU Profile doesn't match provided Cluster.")
}
