// Package image is zvirt_image: a disk uploaded from a file or a URL.
package image
