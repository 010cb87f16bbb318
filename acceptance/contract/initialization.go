package contract

var initializationClauses = []clause{
	about("initialization", initialization),
	about("initialization in a next run", initializationInNextRun),
	about("initialization repeated in a next run", initializationRepeated),
	about("other losses of a next run", otherLosses),
	about("initialization in templates", initializationInTemplates),
}

const cloudInit = `<initialization><host_name>guest</host_name><user_name>ops</user_name><org_name>Org</org_name>
	<root_password>made-up</root_password><authorized_ssh_keys>key1&#10;key2</authorized_ssh_keys>
	<custom_script>a: b &amp;&amp; c&#10;d: "&lt;e&gt;"</custom_script></initialization>`

// The block as it was sent, and as it comes back from an OVF.
var (
	whole = []string{
		"initialization/host_name=guest", "initialization/user_name=ops", "initialization/org_name=Org",
		"initialization/authorized_ssh_keys=key1\nkey2", "initialization/custom_script=a: b && c\nd: \"<e>\"",
	}
	damaged = []string{
		"initialization/host_name=guest", "!initialization/user_name", "!initialization/org_name",
		"initialization/authorized_ssh_keys=key1&#10;key2", `initialization/custom_script=a: b && c&#10;d: "<e>"`,
	}
	wholeWithPassword      = append([]string{password}, whole...)
	damagedWithoutPassword = append([]string{noPassword}, damaged...)
)

const password, noPassword = "initialization/root_password=******", "!initialization/root_password"

func initialization(s *script) {
	s.blankVM("vm", cloudInit)
	s.get("/vms/{vm}").gives(200, wholeWithPassword...)

	s.put("/vms/{vm}", vm(`<initialization><dns_servers>192.0.2.1 192.0.2.2</dns_servers><nic_configurations>
		<nic_configuration><name>eth0</name><on_boot>true</on_boot><boot_protocol>static</boot_protocol>
		<ip><address>192.0.2.9</address><netmask>255.255.255.0</netmask></ip></nic_configuration>
		</nic_configurations></initialization>`)).gives(200, wholeWithPassword...)
	s.get("/vms/{vm}").
		gives(200, under("initialization", "dns_servers=192.0.2.1 192.0.2.2", "regenerate_ssh_keys=false",
			"nic_configurations/nic_configuration[name=eth0][boot_protocol=static][ipv6]/ip/address=192.0.2.9")...)
	s.put("/vms/{vm}", vm(`<initialization><nic_configurations><nic_configuration><name>eth0</name>
		<on_boot>true</on_boot><boot_protocol>static</boot_protocol></nic_configuration></nic_configurations>
		</initialization>`)).refused(400, "Cannot edit VM. Static IPv4 address is missing in cloud-init configuration.")

	// A password goes only with the whole block.
	s.put("/vms/{vm}", vm(`<initialization><root_password></root_password></initialization>`)).gives(200)
	s.get("/vms/{vm}").gives(200, wholeWithPassword...)
	s.put("/vms/{vm}", vm(`<initialization/>`)).gives(200)
	s.get("/vms/{vm}").gives(200, "!initialization")
}

func initializationInNextRun(s *script) {
	s.blankVM("vm", bootsWithoutDisk+cloudInit)
	s.start("vm")
	s.put("/vms/{vm}?next_run=true", vm(cores(2))).gives(200)
	s.get("/vms/{vm}").gives(200, wholeWithPassword...)
	s.get("/vms/{vm}?next_run=true").gives(200, damagedWithoutPassword...)

	// A plain change does no harm. A second staged one stores the damaged copy at once.
	s.put("/vms/{vm}", vm("<comment>plain</comment>")).gives(200)
	s.get("/vms/{vm}").gives(200, wholeWithPassword...)
	s.put("/vms/{vm}?next_run=true", vm("<comment>staged</comment>")).gives(200)
	s.get("/vms/{vm}").gives(200, damagedWithoutPassword...)
}

func initializationRepeated(s *script) {
	s.blankVM("vm", bootsWithoutDisk+cloudInit)
	s.start("vm")
	s.put("/vms/{vm}?next_run=true", vm(cores(2))).gives(200)
	s.put("/vms/{vm}?next_run=true", vm(cores(3)+cloudInit)).gives(200)
	s.get("/vms/{vm}").gives(200, wholeWithPassword...)

	// The power-off applies the OVF. Only a password that came with the staging request is in it.
	s.powerOff("vm")
	s.await("/vms/{vm}", append([]string{"cpu/topology/cores=3", password}, damaged...)...)
	s.put("/vms/{vm}", vm(cloudInit)).gives(200)
	s.get("/vms/{vm}").gives(200, wholeWithPassword...)
}

func otherLosses(s *script) {
	s.blankVM("vm", bootsWithoutDisk+`<cpu_shares>512</cpu_shares><comment>a&#13;&#10;b</comment>
		<initialization><custom_script>a&#9;b\nc</custom_script><input_locale>ru-RU</input_locale></initialization>
		<payloads><payload type="cdrom"><files><file><name>a</name><content>b</content></file></files>
		</payload></payloads>`)
	s.get("/vms/{vm}").gives(200, "cpu_shares=512", "comment=a\r\nb", "initialization/custom_script=a\tb\\nc",
		"initialization/input_locale=ru-RU", "payloads/payload/files/file/content=b")
	s.start("vm")
	s.put("/vms/{vm}?next_run=true", vm(cores(2))).gives(200)
	s.powerOff("vm")
	s.await("/vms/{vm}", "cpu/topology/cores=2")
	s.await("/vms/{vm}", "!initialization/input_locale")
	s.get("/vms/{vm}").gives(200, "cpu_shares=0", "comment=a\nb", "initialization/custom_script=a b\nc", "!payloads")
}

func initializationInTemplates(s *script) {
	s.vmWithDisk(cloudInit)
	s.snapshot()
	s.template("ofVM", "")
	s.get("/templates/{ofVM}").gives(200, append([]string{noPassword}, whole...)...)
	s.post("/templates", `<template><name>{name}-ofSnapshot</name>
		<vm id="{vm}"><snapshots><snapshot id="{snapshot}"/></snapshots></vm></template>`).gives(201).as("ofSnapshot")
	s.await("/templates/{ofSnapshot}", "status=ok")
	s.get("/templates/{ofSnapshot}").gives(200, damagedWithoutPassword...)
	s.post("/vms", vmBody("heir", "ofSnapshot", "")).gives(202).as("heir")
	s.get("/vms/{heir}").gives(200, damagedWithoutPassword...)
	s.put("/templates/{ofSnapshot}", "<template>"+cloudInit+"</template>").gives(200)
	s.get("/templates/{ofSnapshot}").gives(200, whole...)
}
