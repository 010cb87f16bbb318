package tf

// TeamQuota is zvirt_quota.team, in the default data center.
func TeamQuota(lines ...string) string {
	return Resource("zvirt_quota", "team", append(lines, "name = \"team\"\ndatacenter_id = local.datacenter")...)
}
