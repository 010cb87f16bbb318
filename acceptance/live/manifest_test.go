package live

import (
	"fmt"
	"strings"

	"terraform-provider-zvirt/client"
)

const (
	gib = int64(1 << 30)

	off    = `power_state = "down"`
	oneNIC = `nic = { nic1 = { vnic_profile_id = data.zvirt_vnic_profile.this.id } }`
)

// vmBlock is zvirt_vm.this. A guest that is still booting may miss a shutdown, which is no fault of the engine's.
func vmBlock(lines ...string) string {
	return `resource "zvirt_vm" "this" {
name = "${var.prefix}vm"
cluster_id = data.zvirt_cluster.this.id
template_id = data.zvirt_template.this.id
delete_protected = false
shutdown_timeout = "2m"
force_stop = true
` + strings.Join(lines, "\n") + "\n}\n"
}

// diskBlock is zvirt_disk.this.
func diskBlock(gibibytes int, lines ...string) string {
	return fmt.Sprintf(`resource "zvirt_disk" "this" {
alias = "${var.prefix}disk"
storage_domain_id = data.zvirt_storage_domain.this.id
size = %d * local.GiB
%s
}
`, gibibytes, strings.Join(lines, "\n"))
}

func diskIDs(vm *client.VM) (ids []string) {
	for _, attachment := range vm.Attachments.All() {
		ids = append(ids, attachment.ID)
	}
	return ids
}
