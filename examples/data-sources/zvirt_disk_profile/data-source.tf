data "zvirt_storage_domain" "this" {
  name = "data"
}

data "zvirt_disk_profile" "this" {
  name              = "data"
  storage_domain_id = data.zvirt_storage_domain.this.id
}
