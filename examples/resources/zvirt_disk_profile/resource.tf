data "zvirt_storage_domain" "data" {
  name = "data"
}

# A disk takes it with disk_profile_id = zvirt_disk_profile.archive.id.
resource "zvirt_disk_profile" "archive" {
  name              = "archive"
  storage_domain_id = data.zvirt_storage_domain.data.id

  iotune = {
    max_iops       = 500
    max_throughput = provider::zvirt::bytes("100MiB")
  }
}
