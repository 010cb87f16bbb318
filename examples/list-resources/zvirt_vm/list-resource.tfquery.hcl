# `terraform query -generate-config-out=vms.tf` writes a resource and an import block for each.
list "zvirt_vm" "web" {
  provider = zvirt

  config {
    name_pattern = "web-*"
  }
}
