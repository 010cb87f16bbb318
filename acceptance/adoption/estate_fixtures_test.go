package adoption

import (
	"fmt"
	"math/rand/v2"

	"terraform-provider-zvirt/acceptance/harness"
	"terraform-provider-zvirt/acceptance/harness/byhand"
	"terraform-provider-zvirt/simulator/engine"
)

const estatePassword = "typed-into-the-portal"

// estateVM is a VM that someone is building through the API.
type estateVM struct {
	*harness.Workspace
	id   string
	site estateSite
}

// estateSite is what the VMs of an estate share.
type estateSite struct{ isoID, groupID, sharedDiskID string }

func (v estateVM) put(settings string) { v.ByHand("PUT", "/vms/"+v.id, "<vm>"+settings+"</vm>") }

func (v estateVM) post(collection, body string) string {
	return v.ByHand("POST", "/vms/"+v.id+"/"+collection, body)
}

func withSettings(settings string) func(estateVM) { return func(v estateVM) { v.put(settings) } }

// estateQuirks are what people do to a stopped VM. They can be combined freely.
var estateQuirks = []func(estateVM){
	withSettings(`<description>Бухгалтерия &amp; "co" ${x} %{y}</description><comment>№ 5 — «old»&#13;&#10;  second line </comment>`),
	withSettings(`<memory>3221225472</memory><memory_policy><guaranteed>1073741824</guaranteed><max>8589934592</max>
		<ballooning>false</ballooning></memory_policy>`),
	withSettings(`<cpu><topology><sockets>2</sockets><cores>3</cores><threads>2</threads></topology></cpu><io><threads>2</threads></io>`),
	withSettings(`<high_availability><enabled>true</enabled><priority>50</priority></high_availability><lease><storage_domain id="` +
		engine.IDs.Data + `"/></lease>`),
	withSettings(`<delete_protected>true</delete_protected><type>high_performance</type><console><enabled>true</enabled></console>`),
	withSettings(`<placement_policy><affinity>pinned</affinity><hosts><host id="` +
		engine.IDs.Host2 + `"/></hosts></placement_policy><cpu><mode>host_passthrough</mode></cpu>`),
	withSettings(`<bios><type>q35_ovmf</type></bios><custom_properties><custom_property><name>sndbuf</name>
		<value>0</value></custom_property></custom_properties>`),
	withSettings(`<initialization><host_name>h.example.com</host_name><user_name>ops</user_name><root_password>` +
		estatePassword + `</root_password>
		<authorized_ssh_keys>ssh-ed25519 AAAA one&#13;&#10;ssh-ed25519 BBBB two&#10;</authorized_ssh_keys>
		<dns_servers>192.0.2.53, 2001:DB8::53</dns_servers>
		<custom_script>runcmd:&#10;  - a &amp;&amp; echo "${HOME}" &gt; b&#10;</custom_script>
		<nic_configurations><nic_configuration><name>eth0</name><on_boot>true</on_boot>
		<boot_protocol>static</boot_protocol><ip><address>192.0.2.7</address><netmask>24</netmask>
		<gateway>192.0.2.1</gateway></ip></nic_configuration></nic_configurations></initialization>`),
	withSettings(`<initialization><root_password>` + estatePassword +
		`</root_password><windows_license_key>AAAAA-BBBBB</windows_license_key><ui_language>ru-RU</ui_language></initialization>`),
	withSettings(`<initialization><custom_script>{"runcmd": ["true"],  "a": 1.0}</custom_script></initialization>`),
	// The engine stores these unchecked, and no manifest could hold them.
	withSettings(`<initialization><cloud_init_network_protocol>eni</cloud_init_network_protocol>
		<dns_servers>ns1.example.com</dns_servers><nic_configurations>
		<nic_configuration><name>eth0</name><boot_protocol>static</boot_protocol><ip><address>192.0.2.7/24</address>
		<netmask>255.0.255.0</netmask></ip><ipv6_boot_protocol>autoconf</ipv6_boot_protocol></nic_configuration>
		<nic_configuration><name>eth1</name><boot_protocol>static</boot_protocol></nic_configuration>
		<nic_configuration><name>eth1</name></nic_configuration>
		<nic_configuration><boot_protocol>dhcp</boot_protocol></nic_configuration></nic_configurations></initialization>`),
	func(v estateVM) { byhand.Disk(v.Workspace, v.id, "logs") },
	func(v estateVM) { byhand.Disk(v.Workspace, v.id, "boot") }, // the alias of the template's disk
	func(v estateVM) {
		v.post("diskattachments",
			`<disk_attachment><interface>virtio_scsi</interface><active>false</active><read_only>true</read_only><disk id="`+
				v.site.sharedDiskID+`"/></disk_attachment>`)
	},
	func(v estateVM) {
		v.post("diskattachments", `<disk_attachment><interface>virtio_scsi</interface><active>true</active><disk><alias>lun</alias>
			<lun_storage><type>fcp</type><logical_units><logical_unit id="lun-`+
			v.id+`"/></logical_units></lun_storage></disk></disk_attachment>`)
	},
	func(v estateVM) { byhand.NIC(v.Workspace, v.id, "Mgmt-0", "e1000", engine.IDs.VNICProfile) },
	func(v estateVM) {
		v.post("nics", `<nic><name>spare</name><plugged>false</plugged><linked>false</linked></nic>`)
	},
	func(v estateVM) { v.post("tags", `<tag><name>prod</name></tag>`) },
	func(v estateVM) {
		v.ByHand("POST", "/clusters/"+engine.IDs.Cluster+"/affinitygroups/"+v.site.groupID+"/vms", `<vm id="`+v.id+`"/>`)
	},
	func(v estateVM) {
		v.ByHand("PUT", "/vms/"+v.id+"/cdroms/"+engine.IDs.Blank, `<cdrom><file id="`+v.site.isoID+`"/></cdrom>`)
		v.put(`<os><boot><devices><device>cdrom</device><device>hd</device></devices></boot></os>`)
	},
}

// estateEndings leave a VM that can boot in one state or another.
var estateEndings = []func(estateVM){
	func(estateVM) {},
	func(v estateVM) { byhand.Start(v.Workspace, v.id) },
	func(v estateVM) {
		byhand.Start(v.Workspace, v.id)
		v.ByHand("PUT", "/vms/"+v.id+"?next_run=true",
			`<vm><cpu><topology><cores>4</cores></topology></cpu><memory_policy><max>34359738368</max></memory_policy></vm>`)
	},
	func(v estateVM) {
		byhand.Start(v.Workspace, v.id)
		v.post("suspend", "<action/>")
	},
	func(v estateVM) {
		v.put(`<high_availability><enabled>false</enabled></high_availability>`) // which leaves any lease behind
		byhand.Start(v.Workspace, v.id)
	},
	func(v estateVM) {
		v.post("start",
			`<action><vm><os><boot><devices><device>hd</device><device>network</device></devices></boot></os></vm></action>`) // Run Once
	},
	func(v estateVM) {
		v.post("snapshots", `<snapshot><description>before the upgrade</description></snapshot>`)
	},
}

// buildEstate makes n varied VMs, named estate-00 and up, and returns their ids. Every fourth is on the SDN.
func buildEstate(w *harness.Workspace, sdn *byhand.Topology, n int) []string {
	rawDisk := `<disk><alias>%s</alias><format>raw</format><sparse>false</sparse>
		<provisioned_size>%d</provisioned_size>%s<storage_domains><storage_domain id=%q/></storage_domains></disk>`
	site := estateSite{
		isoID: w.ByHand("POST", "/disks",
			fmt.Sprintf(rawDisk, "install.iso", harness.MiB, "<content_type>iso</content_type>", engine.IDs.Data)),
		sharedDiskID: w.ByHand("POST", "/disks",
			fmt.Sprintf(rawDisk, "quorum", harness.GiB, "<shareable>true</shareable>", engine.IDs.Block)),
		groupID: w.ByHand("POST", "/clusters/"+engine.IDs.Cluster+"/affinitygroups",
			`<affinity_group><name>near</name><vms_rule><positive>true</positive><enforcing>false</enforcing></vms_rule></affinity_group>`),
	}
	w.ByHand("POST", "/tags", `<tag><name>prod</name></tag>`)
	origins := [][2]string{
		{engine.IDs.Linux}, {engine.IDs.Linux, "?clone=true"}, {engine.IDs.Windows},
		{engine.IDs.Windows, "?clone=true"}, {engine.IDs.Blank},
	}
	random := rand.New(rand.NewPCG(5, 50))
	ids := make([]string, n)
	for i := range ids {
		origin := origins[i%len(origins)]
		v := estateVM{w, byhand.VM(w, fmt.Sprintf("estate-%02d", i), origin[0], origin[1]), site}
		if origin[0] == engine.IDs.Blank {
			byhand.Disk(w, v.id, "system")
		}
		relearn := func() {}
		switch {
		case i%4 != 0:
		case i%8 == 0 && origin[0] != engine.IDs.Blank:
			relearn = sdn.Guard(v.id, fmt.Sprint("172.16.0.", 10+i))
		default: // its port is the engine's own, made at its start
			byhand.NIC(w, v.id, "overlay", "virtio", sdn.Profile)
		}
		for j, quirk := range estateQuirks {
			if j == i%len(estateQuirks) || random.IntN(4) == 0 {
				quirk(v)
			}
		}
		estateEndings[i%len(estateEndings)](v)
		relearn()
		ids[i] = v.id
	}
	return ids
}
