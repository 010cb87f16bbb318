# The base version. Add version_number, version_name or latest for another.
data "zvirt_template" "linux" {
  name = "linux"
}

output "disks" {
  value = data.zvirt_template.linux.disk_aliases
}
