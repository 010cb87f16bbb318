// Package network simulates logical networks and vNIC profiles, and the engine's dealings with the SDN provider.
// Its endpoints are listed in routes.go.
package network
