data "zvirt_host" "this" {
  name = "host-01.example.com"
}

# A VM takes it with disk_attachment { disk_id = zvirt_lun.ledger.id }.
resource "zvirt_lun" "ledger" {
  alias   = "ledger"
  host_id = data.zvirt_host.this.id
  lun_id  = "360014050000000000000000000000011"
  iscsi   = { address = "192.0.2.200", target = "iqn.2026-01.com.example:far" }
}
