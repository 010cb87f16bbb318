package tf

import "fmt"

// Resource writes a resource block.
func Resource(kind, name string, lines ...string) string {
	text := fmt.Sprintf("resource %q %q {\n", kind, name)
	for _, line := range lines {
		text += line + "\n"
	}
	return text + "}\n"
}

// Block writes a nested block.
func Block(name string, lines ...string) string {
	text := name + " {\n"
	for _, line := range lines {
		text += "  " + line + "\n"
	}
	return text + "}"
}

// Import writes an import block.
func Import(address, id string) string {
	return fmt.Sprintf("import {\n  to = %s\n  id = %q\n}\n", address, id)
}

// MissingID is a quoted id that no object has.
const MissingID = `"99999999-9999-4999-8999-999999999999"`

// AdoptExisting is a provider block that takes over objects of the same name.
const AdoptExisting = "provider \"zvirt\" {\n  adopt_existing = true\n}\n"

// Timeout is a timeouts attribute for one operation.
func Timeout(operation, limit string) string {
	return fmt.Sprintf("timeouts = { %s = %q }", operation, limit)
}
