list "zvirt_role" "all" {
  provider = zvirt
}
