list "zvirt_network" "all" {
  provider = zvirt
}
