// Package network tests logical networks and vNIC profiles.
package network
