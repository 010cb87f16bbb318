list "zvirt_affinity_label" "all" {
  provider = zvirt
}
