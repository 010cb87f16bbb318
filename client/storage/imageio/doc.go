// Package imageio sends an image to ovirt-imageio, the image service of the hosts and the engine.
//
// The last part of a transfer's URL is its ticket, which is the only credential. No error or log holds it.
package imageio
