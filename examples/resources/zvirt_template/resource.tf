# It must be down.
data "zvirt_vm" "source" {
  name = "web-1"
}

resource "zvirt_template" "web" {
  name         = "web"
  version_name = "2026.1"
  vm_id        = data.zvirt_vm.source.id
  seal         = true
}
