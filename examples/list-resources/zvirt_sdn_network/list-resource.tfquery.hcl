list "zvirt_sdn_network" "all" {
  provider = zvirt
}
