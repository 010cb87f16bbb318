// Package core plays the CLI's part towards a provider, one resource at a time.
//
// It makes the calls that Terraform and OpenTofu make, in their order and with the
// private state that they would pass, and holds each reply to their rules. It is
// stricter than they are about set blocks, nested attributes and identities.
package core
