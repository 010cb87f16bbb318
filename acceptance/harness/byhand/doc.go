// Package byhand makes objects in the simulator behind the provider's back, as people do in the portal.
package byhand
