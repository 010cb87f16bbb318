data "zvirt_storage_domain" "data" {
  name = "data"
}

data "zvirt_disk" "archive" {
  name              = "db-archive"
  storage_domain_id = data.zvirt_storage_domain.data.id
}

output "size" {
  value = data.zvirt_disk.archive.size
}
