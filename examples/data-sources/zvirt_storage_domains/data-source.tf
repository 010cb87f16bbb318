data "zvirt_storage_domains" "nfs" {
  type         = "data"
  storage_type = "nfs"
}

output "domains" {
  value = data.zvirt_storage_domains.nfs.storage_domains[*].name
}
