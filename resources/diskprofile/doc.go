// Package diskprofile is zvirt_disk_profile, with the QoS that holds its I/O limits.
package diskprofile
