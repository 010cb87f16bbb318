// Package quota is zvirt_quota.
package quota
