data "zvirt_vm" "web" {
  name = "web-1"
}

data "zvirt_host" "spare" {
  name = "host-02.example.com"
}

# terraform apply -invoke=action.zvirt_vm_migrate.web
action "zvirt_vm_migrate" "web" {
  config {
    vm_id   = data.zvirt_vm.web.id
    host_id = data.zvirt_host.spare.id
  }
}
