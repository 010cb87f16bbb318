// Package nat is zvirt_router_nat.
package nat
