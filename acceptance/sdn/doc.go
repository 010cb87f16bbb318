// Package sdn tests SDN networks, routers, NAT, security groups and ports.
package sdn
