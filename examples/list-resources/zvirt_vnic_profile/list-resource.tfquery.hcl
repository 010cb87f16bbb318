list "zvirt_vnic_profile" "all" {
  provider = zvirt
}
