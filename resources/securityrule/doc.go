// Package securityrule is zvirt_security_group_rule.
package securityrule
