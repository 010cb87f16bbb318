// Package site tests data centers, clusters, hosts and storage domains through the real CLIs.
package site
