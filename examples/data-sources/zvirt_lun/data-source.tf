data "zvirt_lun" "this" {
  name = "ledger"
}
