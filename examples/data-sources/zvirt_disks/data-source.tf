data "zvirt_disks" "isos" {
  content_type = "iso"
}

output "isos" {
  value = data.zvirt_disks.isos.disks[*].alias
}
