package acceptance

import (
	"fmt"

	"terraform-provider-zvirt/simulator/engine"
)

const (
	mib = int64(1 << 20)
	gib = int64(1 << 30)

	oneNIC = `nic = { nic1 = { vnic_profile_id = local.profile } }`
)

var oneRestart = []engine.PowerKind{engine.Shutdown, engine.Start}

// linuxVM is a VM from the linux template. Its name is also its address.
func linuxVM(name string, lines ...string) string {
	return resource("zvirt_vm", name, append([]string{fmt.Sprintf("name = %q\ncluster_id = local.cluster\ntemplate_id = local.linux", name)}, lines...)...)
}

// dataDisk is a disk of 1 GiB. Its alias is also its address.
func dataDisk(alias string, lines ...string) string {
	return resource("zvirt_disk", alias, append([]string{fmt.Sprintf("alias = %q\nstorage_domain_id = local.data\nsize = local.GiB", alias)}, lines...)...)
}

func resource(kind, name string, lines ...string) string {
	text := fmt.Sprintf("resource %q %q {\n", kind, name)
	for _, line := range lines {
		text += line + "\n"
	}
	return text + "}\n"
}

// block writes a nested block.
func block(name string, lines ...string) string {
	text := name + " {\n"
	for _, line := range lines {
		text += "  " + line + "\n"
	}
	return text + "}"
}

func diskXML(alias string) string {
	return fmt.Sprintf(`<disk><alias>%s</alias><format>cow</format><provisioned_size>%d</provisioned_size>`+
		`<storage_domains><storage_domain id="%s"/></storage_domains></disk>`, alias, gib, engine.IDs.Data)
}

func attachmentXML(diskID string) string {
	return `<disk_attachment><interface>virtio</interface><active>true</active><disk id="` + diskID + `"/></disk_attachment>`
}
