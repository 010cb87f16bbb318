list "zvirt_tag" "all" {
  provider = zvirt
}
