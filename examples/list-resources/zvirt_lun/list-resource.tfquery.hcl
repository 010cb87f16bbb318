list "zvirt_lun" "all" {
  provider = zvirt
}
