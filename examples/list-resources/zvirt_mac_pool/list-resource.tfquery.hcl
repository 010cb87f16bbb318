list "zvirt_mac_pool" "all" {
  provider = zvirt
}
