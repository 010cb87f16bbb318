// Package fault builds the refusals of the engine, each with its real status and text.
package fault

import (
	"fmt"
	"net/http"
	"strings"
)

// Fault is a refusal. One without a reason is sent as its bare detail.
type Fault struct {
	Status         int
	Reason, Detail string
	// Template is the detail before its values were put in: users' text must
	// not be taken for a placeholder.
	Template string
	values   []any
}

func (f *Fault) Error() string { return fmt.Sprintf(f.Template, f.values...) + f.Detail }

const operationFailed = "Operation Failed"

// New is the fault of a command. In its text "~" stands for "Cannot
// <operation>." and "^" for the operation alone.
func New(status int, text string, values ...any) error {
	return &Fault{Status: status, Reason: operationFailed, Template: "[" + text + "]", values: values}
}

// Invalid is a refusal with status 400.
func Invalid(text string, values ...any) error {
	return New(http.StatusBadRequest, text, values...)
}

// Conflict is a refusal with status 409.
func Conflict(text string, values ...any) error { return New(http.StatusConflict, text, values...) }

// When returns err if the condition holds, for use with cmp.Or.
func When(condition bool, err error) error {
	if condition {
		return err
	}
	return nil
}

const SyntaxReason = "Request syntactically incorrect."

// BadSyntax refuses a body that the engine cannot read.
func BadSyntax(cause string) error {
	return &Fault{Status: http.StatusBadRequest, Reason: SyntaxReason, Detail: cause}
}

// Text is the detail as it reads for an operation.
func (f *Fault) Text(operation string) string {
	template := strings.NewReplacer("~", "Cannot "+operation+".", "^", operation).Replace(f.Template)
	return fmt.Sprintf(template, f.values...) + f.Detail
}
