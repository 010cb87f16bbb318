// Package disk is zvirt_disk, and the rules for disks that a VM's own disks share.
package disk
