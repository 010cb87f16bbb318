data "zvirt_vm" "web" {
  name = "web-1"
}

# terraform apply -invoke=action.zvirt_vm_reboot.web
action "zvirt_vm_reboot" "web" {
  config {
    vm_id = data.zvirt_vm.web.id
  }
}
