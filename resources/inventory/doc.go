// Package inventory holds the data sources for what an administrator sets up
// before Terraform runs: data centers, clusters, hosts, storage, templates and profiles.
package inventory
