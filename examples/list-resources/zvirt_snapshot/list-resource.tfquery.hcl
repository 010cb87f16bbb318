list "zvirt_snapshot" "all" {
  provider = zvirt
}
