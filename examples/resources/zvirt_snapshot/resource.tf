data "zvirt_vm" "web" {
  name = "web-1"
}

resource "zvirt_snapshot" "before_upgrade" {
  vm_id       = data.zvirt_vm.web.id
  description = "Before the upgrade"
}
