// Package securitygroup is zvirt_security_group, with its data source.
package securitygroup
