// Package imagefile reads the images that are uploaded: it opens or downloads
// one, tells its format, and hashes it. It never talks to the engine.
package imagefile
