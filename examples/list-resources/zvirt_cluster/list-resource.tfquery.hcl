list "zvirt_cluster" "all" {
  provider = zvirt
}
