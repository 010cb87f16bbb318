// Package tag is zvirt_tag.
package tag
