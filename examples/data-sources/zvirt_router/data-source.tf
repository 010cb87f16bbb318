resource "zvirt_router" "edge" {
  name = "edge"
}

data "zvirt_router" "edge" {
  name = "edge"

  depends_on = [zvirt_router.edge]
}
