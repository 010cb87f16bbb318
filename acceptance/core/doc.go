// Package core plays the CLI's part towards a provider, for one resource or for a whole manifest.
//
// It makes the calls that Terraform and OpenTofu make, in their order and with the
// private state that they would pass, and holds each reply to their rules. It is
// stricter than they are about set blocks, nested attributes and identities.
package core
