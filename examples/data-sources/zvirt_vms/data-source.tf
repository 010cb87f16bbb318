data "zvirt_vms" "web" {
  name_pattern = "web-*"
}

output "statuses" {
  value = { for vm in data.zvirt_vms.web.vms : vm.name => vm.status }
}
