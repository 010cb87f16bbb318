list "zvirt_affinity_group" "all" {
  provider = zvirt
}
