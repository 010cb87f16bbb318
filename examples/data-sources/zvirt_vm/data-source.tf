data "zvirt_vm" "web" {
  name = "web-1"
}

output "addresses" {
  value = data.zvirt_vm.web.ip_addresses
}
