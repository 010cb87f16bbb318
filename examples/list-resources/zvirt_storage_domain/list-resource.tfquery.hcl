list "zvirt_storage_domain" "all" {
  provider = zvirt
}
