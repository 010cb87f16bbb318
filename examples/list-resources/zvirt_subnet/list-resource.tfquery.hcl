list "zvirt_subnet" "all" {
  provider = zvirt
}
