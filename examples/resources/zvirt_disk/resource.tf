data "zvirt_storage_domain" "data" {
  name = "data"
}

resource "zvirt_disk" "tables" {
  alias             = "db-tables"
  storage_domain_id = data.zvirt_storage_domain.data.id
  size              = 100 * 1024 * 1024 * 1024
  backup            = "incremental"
}
