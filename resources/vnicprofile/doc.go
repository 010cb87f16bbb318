// Package vnicprofile is zvirt_vnic_profile.
package vnicprofile
