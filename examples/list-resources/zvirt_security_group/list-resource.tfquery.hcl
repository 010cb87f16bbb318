list "zvirt_security_group" "all" {
  provider = zvirt
}
