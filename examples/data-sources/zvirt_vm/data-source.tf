data "zvirt_vm" "web" {
  name = "web-1"
}

output "address" {
  value = data.zvirt_vm.web.ipv4_address
}
