list "zvirt_datacenter" "all" {
  provider = zvirt
}
