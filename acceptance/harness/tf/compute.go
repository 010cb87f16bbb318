package tf

import "fmt"

// OneNIC puts a VM on the management network.
const OneNIC = `nic = { nic1 = { vnic_profile_id = local.profile } }`

// LinuxVM is a VM from the linux template. Its name is also its address.
func LinuxVM(name string, lines ...string) string {
	usual := fmt.Sprintf("name = %q\ncluster_id = local.cluster\ntemplate_id = local.linux", name)
	return Resource("zvirt_vm", name, append([]string{usual}, lines...)...)
}

// BootDisk is a block for the disk of the linux template.
func BootDisk(line string) string { return Block("disk_attachment", `alias = "boot"`, line) }

// Action declares an action that is called after its verb.
func Action(vmID, verb string, lines ...string) string {
	return Block(fmt.Sprintf("action %q %q", "zvirt_vm_"+verb, verb), Block("config", append(lines, "vm_id = "+vmID)...)) + "\n"
}

// Fleet is a number of VMs, each with a data disk.
func Fleet(count int, size, comment string) string {
	return fmt.Sprintf(`
resource "zvirt_vm" "web" {
  count       = %[1]d
  name        = "web${count.index}"
  cluster_id  = local.cluster
  template_id = local.linux
  comment     = %[3]q
}
resource "zvirt_disk" "data" {
  count             = %[1]d
  alias             = "data${count.index}"
  storage_domain_id = local.data
  size              = %[2]s
}
resource "zvirt_disk_attachment" "data" {
  count   = %[1]d
  vm_id   = zvirt_vm.web[count.index].id
  disk_id = zvirt_disk.data[count.index].id
}
`, count, size, comment)
}

// Invoke returns the arguments that invoke an [Action].
func Invoke(verb string) []string {
	return []string{"apply", "-auto-approve", "-invoke=action.zvirt_vm_" + verb + "." + verb}
}

// Template is a template with a name of its own.
func Template(address, name string, lines ...string) string {
	return Resource("zvirt_template", address, append(lines, `name = "`+name+`"`)...)
}
