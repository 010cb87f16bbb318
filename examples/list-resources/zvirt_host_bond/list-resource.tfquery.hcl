list "zvirt_host_bond" "all" {
  provider = zvirt
}
