// Package compute tests VMs, their actions and snapshots, templates, affinity groups and the recycle bin.
package compute
