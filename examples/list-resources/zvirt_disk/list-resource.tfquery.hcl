# `terraform query -generate-config-out=disks.tf` writes a resource and an import block for each.
list "zvirt_disk" "db" {
  provider = zvirt

  config {
    name_pattern = "db-*"
  }
}
