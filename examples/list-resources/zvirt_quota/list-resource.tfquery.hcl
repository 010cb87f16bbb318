list "zvirt_quota" "all" {
  provider = zvirt
}
