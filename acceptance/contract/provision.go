package contract

import (
	"strings"

	"terraform-provider-zvirt/acceptance/cases"
)

var provisionClauses = []clause{
	about("data centers and clusters", dataCentersAndClusters),
	// One case has all that takes the spare hosts, since cases run side by side.
	about("a site", aSite, spareHosts, spareNFS, spareISCSI),
}

const ownCluster = `<cluster><name>{name}</name><data_center id="{ownDC}"/></cluster>`

func (s *script) ownDataCenter() {
	s.post("/datacenters", `<data_center><name>{name}</name><local>false</local></data_center>`).
		gives(201, "status=uninitialized", "quota_mode=disabled").as("ownDC")
	s.post("/clusters", ownCluster).gives(201, "cpu/architecture=undefined", "!bios_type", "switch_type=legacy").as("ownCluster")
}

func dataCentersAndClusters(s *script) {
	s.ownDataCenter()
	s.get("/datacenters/{ownDC}/networks").gives(200, "network/name=ovirtmgmt")
	s.post("/datacenters", `<data_center><name>{name}</name><local>false</local></data_center>`).
		refused(409, "… The Data Center name is already in use.")
	s.put("/datacenters/{ownDC}", `<data_center><comment>one</comment></data_center>`).gives(200)
	s.get("/datacenters/{ownDC}").gives(200, "comment=one")
	s.post("/clusters", ownCluster).refused(409, "… Cluster name is already in use.")

	// A policy counts only by its id, and what a request leaves out of fencing or memory is reset.
	const path = "/clusters/{ownCluster}"
	s.get("/schedulingpolicies").gives(200).keep("none", "scheduling_policy[name=none]/@id")
	s.put(path, `<cluster><scheduling_policy><name>power_saving</name></scheduling_policy>
		<fencing_policy><enabled>false</enabled></fencing_policy></cluster>`).gives(200)
	s.get(path).gives(200, "scheduling_policy/@id={none}", "fencing_policy/enabled=false",
		"memory_policy/transparent_hugepages/enabled=false")
	s.put(path, `<cluster><fencing_policy><skip_if_sd_active><enabled>true</enabled></skip_if_sd_active></fencing_policy>
		<memory_policy><over_commit><percent>150</percent></over_commit></memory_policy></cluster>`).gives(200)
	s.get(path).gives(200, "fencing_policy/enabled=true", "memory_policy/transparent_hugepages/enabled=true")
	s.post("/clusters", `<cluster><name>{name}-2</name><data_center id="{ownDC}"/><cpu><type>Intel 8086</type></cpu></cluster>`).
		refused(400, "… The chosen CPU is not supported.")

	s.put(path, `<cluster><cpu><type>Intel Cascadelake Server Family</type></cpu></cluster>`).gives(200)
	s.get(path).gives(200, "cpu/architecture=x86_64", "bios_type=q35_ovmf")
	s.post("/vms", ownVM).refused(409, "Cannot add VM. Unknown Data Center status.")
	s.delete(path).gives(200)
	s.delete("/datacenters/{ownDC}").gives(200)
}

const ownVM = `<vm><name>{name}</name><cluster id="{ownCluster}"/><template><name>Blank</name></template></vm>`

func (s *script) ownVM() {
	s.post("/vms", ownVM).gives(201).as("vm")
	s.await("/vms/{vm}", "status=down")
}

func aSite(s *script) {
	for name, value := range cases.Spares(s.site.Setting) {
		s.values[name] = value
	}
	s.ownDataCenter()
	s.addHost("host", "spare_host1", "up")
	s.await("/clusters/{ownCluster}", "cpu/architecture=x86_64", "bios_type")
	fenceAgents(s)
	hostNetworks(s)
	wiringOutlivesRemoval(s)
	blockDomainTakenBack(s)
	fileDomain(s)
	s.delete("/hosts/{host}").refused(409, "… Host is operational. Please switch Host to Maintenance mode first.")
	s.delete("/clusters/{ownCluster}").refused(409, "… Cluster contains one or more Hosts…")
	s.removeHost("host")
}

func (s *script) addHost(variable, address, status string) {
	s.post("/hosts", `<host><name>{name}-`+variable+`</name><address>{`+address+`}</address><cluster id="{ownCluster}"/>
		<ssh><authentication_method>publickey</authentication_method></ssh></host>`).gives(201).as(variable)
	s.await("/hosts/{"+variable+"}", "status="+status)
}

func (s *script) removeHost(variable string) {
	path := "/hosts/{" + variable + "}"
	s.act(path + "/deactivate").gives(200)
	s.await(path, "status=maintenance")
	s.act(path+"/deactivate").refused(409, "… Host is already in Maintenance mode.")
	s.delete(path).gives(200)
}

func fenceAgents(s *script) {
	const enable = `<host><power_management><enabled>true</enabled></power_management></host>`
	s.put("/hosts/{host}", enable).refused(400, "… Power Management is enabled for Host but no Agent type selected.")
	s.post("/hosts/{host}/fenceagents", `<agent><type>ipmilan</type><address>192.0.2.61</address><username>admin</username>
		<password>secret</password><order>1</order><port>623</port></agent>`).gives(201, "!password").as("agent")
	s.put("/hosts/{host}", enable).gives(200)
	s.get("/hosts/{host}/fenceagents").gives(200, "!agent[@id={agent}]", "agent/options/option[name=port]/value=623").keep("agent",
		"agent/@id")
	s.get("/hosts/{host}/fenceagents/{agent}").gives(200, "port=623")
	s.delete("/hosts/{host}/fenceagents/{agent}").gives(200)
	s.get("/hosts/{host}").gives(200, "power_management/enabled=true")
	s.put("/hosts/{host}", `<host><power_management><enabled>false</enabled></power_management></host>`).gives(200)
}

func (s *script) setUp(host, change string) request {
	return s.post("/hosts/{"+host+"}/setupnetworks", "<action><commit_on_success>true</commit_on_success>"+change+"</action>")
}

func onBond(assignment string) string {
	return `<modified_network_attachments><network_attachment><network id="{network}"/><host_nic><name>bond0</name></host_nic>
		<ip_address_assignments><ip_address_assignment><assignment_method>static</assignment_method><ip>` + assignment +
		`</ip></ip_address_assignment></ip_address_assignments></network_attachment></modified_network_attachments>`
}

const (
	newBond = `<modified_bonds><host_nic><name>bond0</name><bonding><options><option><name>mode</name><value>4</value></option></options>
		<slaves><host_nic><name>eth1</name></host_nic><host_nic><name>eth2</name></host_nic></slaves>
		</bonding></host_nic></modified_bonds>`
	noBond = `<removed_bonds><host_nic><name>bond0</name></host_nic></removed_bonds>`
)

func hostNetworks(s *script) {
	const (
		attachment = "network_attachment[network/@id={network}]"
		v4         = attachment + "/ip_address_assignments/ip_address_assignment[ip/version=v4]"
	)
	s.post("/networks", networkBody("ownDC", `<vlan id="3902"/>`)).gives(201).as("network")
	s.post("/clusters/{ownCluster}/networks", `<network id="{network}"><required>true</required></network>`).gives(201)
	s.get("/hosts/{host}").gives(200, "status=up")
	s.setUp("host", newBond+onBond(`<address>192.0.2.5</address><netmask>24</netmask><version>v4</version>`)).gives(200)
	s.get("/hosts/{host}/nics").gives(200, "host_nic[name=bond0.3902]/ip/netmask=255.255.255.0",
		"host_nic[name=bond0]/bonding/slaves/host_nic/@id")
	s.get("/hosts/{host}/networkattachments").gives(200, attachment+"/in_sync=true", v4+"/ip/netmask=24").keep("attachment",
		attachment+"/@id")
	s.setUp("host", onBond(`<address>2001:db8::5</address><netmask>64</netmask><version>v6</version>`)).gives(200)
	s.get("/hosts/{host}/networkattachments").gives(200, attachment+"/@id={attachment}", v4+"/assignment_method=none")
	s.setUp("host", noBond).refused(409, "Cannot remove bond bond0, because it's used by Network Attachments: …")

	// Once all hosts have had a required network, one without it is out of service, whether it is new or has lost it.
	s.await("/clusters/{ownCluster}/networks/{network}", "status=operational")
	s.addHost("second", "spare_host2", "non_operational")
	s.get("/hosts/{second}").gives(200, "status_detail=network_unreachable")
	s.delete("/hosts/{second}").until(200)
	s.setUp("host", noBond+`<removed_network_attachments><network_attachment id="{attachment}"/></removed_network_attachments>`).gives(200)
	s.await("/hosts/{host}", "status=non_operational", "status_detail=network_unreachable")
	s.put("/clusters/{ownCluster}/networks/{network}", `<network><required>false</required></network>`).gives(200)
	s.act("/hosts/{host}/activate").gives(200)
	s.await("/hosts/{host}", "status=up")
}

// wiringOutlivesRemoval adds a machine again: once while its cluster has its network, and once when that is gone.
func wiringOutlivesRemoval(s *script) {
	s.setUp("host", newBond+onBond(`<address>192.0.2.5</address><netmask>24</netmask><version>v4</version>`)).gives(200)
	s.removeHost("host")
	s.addHost("host", "spare_host1", "up")
	s.get("/hosts/{host}/nics").gives(200, "host_nic[name=bond0]/bonding/slaves/host_nic/@id")
	s.get("/hosts/{host}/networkattachments").gives(200, "network_attachment[network/@id={network}]/in_sync=true")
	s.get("/hosts/{host}/unmanagednetworks").gives(200, "!unmanaged_network")

	s.removeHost("host")
	s.delete("/networks/{network}").gives(200)
	s.addHost("host", "spare_host1", "up")
	s.get("/hosts/{host}/unmanagednetworks").gives(200, "unmanaged_network/name").keep("stray", "unmanaged_network/@id")
	s.delete("/hosts/{host}/unmanagednetworks/{stray}").gives(200)
	s.setUp("host", noBond).gives(200)
}

const attachedDomain = "/datacenters/{ownDC}/storagedomains/{domain}"

func (s *script) attachDomain() {
	s.post("/datacenters/{ownDC}/storagedomains", `<storage_domain id="{domain}"/>`).gives(201)
	s.await(attachedDomain, "status=active")
}

func (s *script) deactivateDomain() {
	s.act(attachedDomain + "/deactivate").until(200)
	s.await(attachedDomain, "status=maintenance")
}

func (s *script) forgetDomain(format string) {
	s.await("/storagedomains/{domain}", "status=unattached")
	s.delete("/storagedomains/{domain}?host={host}&format=" + format).gives(200)
}

func domainBody(attributes, storage string) string {
	return `<storage_domain` + attributes + `><name>{name}</name><type>data</type><host id="{host}"/>` + storage + `</storage_domain>`
}

func fileDomain(s *script) {
	const export = `<storage><type>nfs</type><address>{spare_nfs}</address><path>{spare_path}/first</path></storage>`
	s.newID("chosen")
	s.post("/storagedomains", domainBody(` id="{chosen}"`, export)).gives(201).as("domain")
	s.get("/storagedomains/{chosen}").findsNothing()
	s.attachDomain()
	s.delete("/datacenters/{ownDC}").refused(409, "Cannot remove an active Data Center.")
	s.delete(attachedDomain).refused(409, "… The relevant Storage Domain's status is Active.")
	s.put("/storagedomains/{domain}",
		`<storage_domain><storage><type>nfs</type><path>/elsewhere</path></storage></storage_domain>`).gives(200)
	s.get("/storagedomains/{domain}").gives(200, "storage/path={spare_path}/first")

	// A detach removes the VMs of the domain, which stay on it.
	s.ownVM()
	s.post("/disks", diskBody("own", "domain", "<format>cow</format>")).gives(201).as("own")
	s.await("/disks/{own}", "status=ok")
	s.attach("vm", "own")
	s.get("/storagedomains/{domain}/vms").gives(200, "vm/@id={vm}")
	s.get("/storagedomains/{domain}/templates").gives(200, "!template")
	s.deactivateDomain()
	s.get("/storagedomains/{domain}/storageconnections").gives(200).keep("connection", "storage_connection/@id")
	s.put("/storageconnections/{connection}",
		`<storage_connection><host id="{host}"/><nfs_version>v4_2</nfs_version></storage_connection>`).gives(200)
	s.get("/storagedomains/{domain}").gives(200, "storage/nfs_version=v4_2")
	s.act(attachedDomain + "/activate").gives(200)
	s.await(attachedDomain, "status=active")
	s.deactivateDomain()
	s.delete(attachedDomain).gives(200)
	s.awaitGone("/vms/{vm}")
	s.forgetDomain("false")

	// The path is taken over, unless the request has an id.
	s.post("/storagedomains", domainBody(` id="{chosen}"`, export)).refused(500, "General command validation failure.")
	s.post("/storagedomains", domainBody("", export)).gives(201, "@id={domain}")
	s.attachDomain()
	s.get("/storagedomains/{domain}/disks?unregistered=true").gives(200, "disk[@id={own}]")

	// A data center takes its VMs along, and leaves its clusters.
	s.post("/vms", strings.Replace(ownVM, "{name}", "{name}-2", 1)).gives(201).as("vm")
	s.await("/vms/{vm}", "status=down")
	s.deactivateDomain()
	s.delete("/datacenters/{ownDC}").gives(200)
	s.awaitGone("/vms/{vm}")
	s.get("/clusters/{ownCluster}").gives(200, "!data_center")
	s.forgetDomain("true")
}

func blockDomainTakenBack(s *script) {
	const (
		target = `<address>{spare_portal}</address><port>3260</port><target>{spare_target}</target>`
		luns   = `<storage><type>iscsi</type><logical_units><logical_unit id="{spare_lun1}">` +
			target + `</logical_unit></logical_units></storage>`
		lun = "host_storage[@id={spare_lun1}]/logical_units/logical_unit"
	)
	logIn := func() { s.post("/hosts/{host}/iscsilogin", `<action><iscsi>`+target+`</iscsi></action>`).gives(200) }
	logIn()
	s.post("/storagedomains", domainBody("", luns)).gives(201).as("domain").keep("group", "storage/volume_group/@id")
	s.get("/hosts/{host}/storage?report_status=false").gives(200, lun+"/storage_domain_id={domain}")
	s.forgetDomain("false")
	logIn()
	s.get("/hosts/{host}/storage?report_status=false").gives(200, lun+"/volume_group_id={group}", "!"+lun+"/storage_domain_id")
	s.post("/storagedomains", domainBody("", luns)).refused(400, "Physical device initialization failed. …")
	s.post("/hosts/{host}/unregisteredstoragedomainsdiscover", `<action><iscsi>`+target+`</iscsi>
		<iscsi_targets><iscsi_target>{spare_target}</iscsi_target></iscsi_targets></action>`).
		gives(200, "storage_domains/storage_domain[@id={domain}]/storage/volume_group/@id={group}")
	s.post("/storagedomains", domainBody(` id="{domain}"`, `<import>true</import><storage><type>iscsi</type></storage>`)).gives(201,
		"@id={domain}")
	s.forgetDomain("true")
}
