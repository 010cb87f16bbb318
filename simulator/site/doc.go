// Package site simulates data centers, clusters, hosts and their networks, storage domains and QoS.
// Its endpoints are listed in routes.go.
package site
