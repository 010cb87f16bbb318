list "zvirt_host" "all" {
  provider = zvirt
}
