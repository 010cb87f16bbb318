// Command zvirt-migrate rewrites manifests written for provider 1.x into the 2.0 syntax. Run it with -h for its usage.
package main
