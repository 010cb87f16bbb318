data "zvirt_datacenter" "main" {
  name = "Default"
}

resource "zvirt_quota" "developers" {
  name          = "developers"
  datacenter_id = data.zvirt_datacenter.main.id
  vcpu_limit    = 32
  memory_limit  = 128 * 1024 * 1024 * 1024
  storage_limit = 2048 * 1024 * 1024 * 1024
}

data "zvirt_role" "consumer" {
  name = "QuotaConsumer"
}

# Only its consumers can name a quota in quota_id.
resource "zvirt_permission" "developers" {
  role_id        = data.zvirt_role.consumer.id
  principal_type = "group"
  principal_name = "developers@internal-authz"
  object_type    = "quota"
  object_id      = zvirt_quota.developers.id
}
