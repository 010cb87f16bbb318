data "zvirt_storage_domain" "data" {
  name = "data"
}

resource "zvirt_image" "cloud" {
  alias             = "cloud"
  storage_domain_id = data.zvirt_storage_domain.data.id
  source_file       = "${path.module}/cloud.qcow2"
}
