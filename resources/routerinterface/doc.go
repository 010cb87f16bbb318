// Package routerinterface is zvirt_router_interface.
package routerinterface
