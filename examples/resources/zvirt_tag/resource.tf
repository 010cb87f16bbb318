resource "zvirt_tag" "production" {
  name        = "production"
  description = "Serves customers"
}

# A VM takes it with tags = [zvirt_tag.billing.name].
resource "zvirt_tag" "billing" {
  name      = "billing"
  parent_id = zvirt_tag.production.id
}
