data "zvirt_storage_domain" "data" {
  name = "data"
}

resource "zvirt_disk" "tables" {
  alias             = "db-tables"
  storage_domain_id = data.zvirt_storage_domain.data.id
  size              = provider::zvirt::bytes("100GiB")
  backup            = "incremental"
}
