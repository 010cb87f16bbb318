data "zvirt_storage_domain" "data" {
  name = "data"
}

output "free_bytes" {
  value = data.zvirt_storage_domain.data.available
}
