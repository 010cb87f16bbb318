list "zvirt_load_balancer" "all" {
  provider = zvirt
}
