list "zvirt_template" "all" {
  provider = zvirt
}
