list "zvirt_router" "all" {
  provider = zvirt
}
