data "zvirt_datacenter" "main" {
  name = "Default"
}

resource "zvirt_storage_domain" "archive" {
  name          = "archive"
  datacenter_id = data.zvirt_datacenter.main.id

  nfs = {
    address = "nfs.example.com"
    path    = "/exports/archive"
  }

  # So that this example can be applied again. Leave it out in production.
  format_on_destroy = true
}
