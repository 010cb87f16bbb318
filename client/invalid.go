package client

import "fmt"

// InvalidError is a value refused before any write, because the server would store it and not honour it.
type InvalidError struct {
	// Field is the attribute at fault, such as "gateway_ip".
	Field, Reason string
}

func (e *InvalidError) Error() string { return e.Field + " " + e.Reason }

// Invalid returns an *InvalidError. The reason completes a sentence that begins with field.
func Invalid(field, format string, arguments ...any) error {
	return &InvalidError{field, fmt.Sprintf(format, arguments...)}
}
