package live

import "terraform-provider-zvirt/acceptance/cases"

// patient is for a real guest, which may miss a shutdown while it boots. That is no fault of the engine's.
const patient = "shutdown_timeout = \"2m\"\nforce_stop = true"

// fragileGuest is in each VM of a batch, so that any change shows whether it damages the initialization.
var fragileGuest = cases.Block("initialization", cases.Fragile, "password = local.password")

// usualLines are in each VM that the run makes from the template.
func (at *site) usualLines() string { return at.assumed + patient }
